"""Games into rows and back. Only the parts that a move touches are read or written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from uuid import UUID

from django.db import transaction
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.functional import cached_property

from game.caching import MEGABYTE, cache_up_to
from game.campaigns import models, modules, room
from game.campaigns.models import Campaign, Character, Dungeon, HexMap
from rules import saves
from rules.campaign.atlas import Atlas, Place
from rules.campaign.game import Game
from rules.campaign.things import Thing
from rules.hero.hero import Hero
from rules.text.mentions import Names, Ref
from rules.world.hexes import Hex
from rules.world.map import World
from rules.world.plan import Plan

_LARGEST_ID = 2**63 - 1


class Stale(Exception):
    """The campaign has moved on since the page was drawn, or since this request opened it."""


@dataclass
class LoadedCampaign:
    """A campaign's rows, and the game that they hold."""

    campaign: Campaign
    character: Character

    # Not the standard library's, which on Python 3.11 makes every player's request share one lock.
    @cached_property
    def game(self) -> Game:
        campaign = self.campaign
        saves.refuse_newer(campaign.format)
        atlas = Atlas(partial(_place, campaign), partial(_plan, campaign.pk), partial(_things, campaign))
        ruleset = modules.ruleset_of(campaign)
        hero = saves.load(Hero, self.character.sheet, ruleset)
        state = saves.load(saves.State, campaign.state, ruleset)
        game = saves.assemble(_world(campaign.pk, campaign.edition), hero, state, atlas)
        game.names = names(campaign)
        return game


def owned_campaign(request: HttpRequest, campaign_id: int) -> LoadedCampaign:
    """The one guard on ownership. Another account's campaign is simply not there."""
    loaded = _open(campaign_id)
    if not request.user.pk or loaded.campaign.owner_id != request.user.pk:
        raise Http404
    return loaded


def open_campaign(**which: int | str) -> LoadedCampaign:
    return _open(get_object_or_404(Campaign.objects.only("pk"), **which).pk)


@transaction.atomic
def create(owner_id: int, game: Game, title: str = "") -> LoadedCampaign:
    """For a game whose atlas is all in memory. Raises Full."""
    room.make_way(owner_id)
    save = saves.save_of(game)
    campaign = Campaign.objects.create(
        owner_id=owner_id,
        title=title or game.world.name[:80],
        format=saves.FORMAT,
        state=saves.dump(save.state),
        played_at=timezone.now(),
    )
    modules.keep(campaign, save.modules)
    HexMap.objects.create(campaign=campaign, world=saves.dump(game.world))
    put(Dungeon, campaign, _dumped(save.plans))
    put(models.Place, campaign, _dumped(save.places))
    put_things(campaign, dumped_things({thing.ref: thing for thing in save.things}))
    return LoadedCampaign(
        campaign, campaign.characters.create(number=saves.hero_number(game), sheet=saves.dump(game.hero))
    )


def update(loaded: LoadedCampaign, game: Game, undoable: int) -> None:
    """Call inside a transaction. Raises Stale if another request got there first."""
    advance(loaded, saves.dump(saves.state_of(game)), undoable)
    campaign, character, sheet = loaded.campaign, loaded.character, saves.dump(game.hero)
    if saves.hero_number(game) != character.number:
        loaded.character = campaign.characters.create(number=saves.hero_number(game), sheet=sheet)
    elif sheet != character.sheet:
        character.sheet = sheet
        character.save(update_fields=["sheet"])
    put(Dungeon, campaign, _dumped(game.atlas.drawn))
    # Opening a game changes places too, when it takes back a move paused in a scene since removed.
    changed = {*loaded.game.atlas.earlier, *game.atlas.earlier}
    put(models.Place, campaign, _dumped({spot: game.atlas.place(spot) for spot in changed}))
    refs = {*loaded.game.atlas.earlier_things, *game.atlas.earlier_things}
    put_things(campaign, dumped_things({ref: game.atlas.thing(ref) for ref in refs}))
    loaded.game = game


def advance(loaded: LoadedCampaign, state: str, undoable: int) -> None:
    campaign = loaded.campaign
    fields = {"state": state, "undoable": undoable, "revision": campaign.revision + 1}
    unchanged = Campaign.objects.filter(pk=campaign.pk, revision=campaign.revision)
    if not unchanged.update(**fields, played_at=timezone.now()):
        raise Stale
    vars(campaign).update(fields)


def put(model: type[models.InHex], campaign: Campaign, parts: Mapping[Hex, str]) -> None:
    rows: list[models.InHex] = [
        model(campaign=campaign, hex=spot, saved=saved) for spot, saved in parts.items()
    ]
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["campaign", "hex"], update_fields=["saved"]
    )


def put_things(campaign: Campaign, things: Mapping[str, str | None]) -> None:
    """None takes one away."""
    if gone := [ref for ref, saved in things.items() if saved is None]:
        campaign.things.filter(ref__in=gone).delete()
    if rows := [
        models.Thing(
            campaign=campaign, ref=ref, saved=saved, name=index_name(load_thing(campaign, saved).name)
        )
        for ref, saved in things.items()
        if saved
    ]:
        models.Thing.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["campaign", "ref"], update_fields=["saved", "name"]
        )


def index_name(name: str) -> str:
    return name.casefold()[: models.LONGEST_INDEXED].replace("\0", "")


def dumped_things(things: Mapping[Ref, Thing | None]) -> dict[str, str | None]:
    return {ref: saves.dump(thing) if thing else None for ref, thing in things.items()}


def all_things(campaign: Campaign) -> list[Thing]:
    return [
        load_thing(campaign, saved)
        for saved in campaign.things.order_by("pk").values_list("saved", flat=True)
    ]


def things_among(campaign: Campaign, refs: Iterable[str] = (), names: Iterable[str] = ()) -> list[Thing]:
    """Those with these references, and those whom the game calls by these names."""
    rows = campaign.things.values_list("saved", flat=True)
    found = [*rows.filter(ref__in=list(refs)), *rows.filter(name__in=[index_name(name) for name in names])]
    return [load_thing(campaign, saved) for saved in found]


def things_from(campaign: Campaign, name: str, count: int) -> list[Thing]:
    """The next few in the order of names."""
    rows = campaign.things.filter(name__gte=index_name(name)).order_by("name")
    return [load_thing(campaign, saved) for saved in rows.values_list("saved", flat=True)[:count]]


def names(campaign: Campaign) -> Names:
    """What the player calls things."""
    return {Ref(ref): name for ref, name in campaign.notes.filter(name__gt="").values_list("ref", "name")}


def names_by_campaign(owner_id: int) -> Mapping[int, Names]:
    """The same, for each of an account's campaigns that has any."""
    found: dict[int, dict[Ref, str]] = {}
    renamings = Campaign.objects.filter(owner_id=owner_id, notes__name__gt="")
    for campaign_id, ref, name in renamings.values_list("pk", "notes__ref", "notes__name"):
        found.setdefault(campaign_id, {})[Ref(ref)] = name
    return found


def _open(campaign_id: int) -> LoadedCampaign:
    heroes = Character.objects.filter(campaign_id=min(campaign_id, _LARGEST_ID)).select_related("campaign")
    for present in heroes.order_by("-number")[:1]:
        return LoadedCampaign(present.campaign, present)
    raise Http404


def _dumped(parts: Mapping[Hex, object]) -> dict[Hex, str]:
    return {spot: saves.dump(part) for spot, part in parts.items()}


# Saves a fifth of a move on the largest map, and a twentieth on the usual one.
@cache_up_to(MEGABYTE)
def _world(campaign_id: int, edition: UUID) -> World:
    return saves.load(World, get_object_or_404(HexMap, campaign_id=campaign_id).world)


def load_thing(campaign: Campaign, saved: str) -> Thing:
    return saves.load_thing(saved, modules.ruleset_of(campaign))


def _things(campaign: Campaign, refs: list[Ref]) -> dict[Ref, Thing]:
    rows = models.Thing.objects.filter(campaign_id=campaign.pk, ref__in=refs).values_list("saved", flat=True)
    return {thing.ref: thing for thing in (load_thing(campaign, saved) for saved in rows)}


def _plan(campaign_id: int, spot: Hex) -> Plan | None:
    for saved in Dungeon.objects.filter(campaign_id=campaign_id, hex=spot).values_list("saved", flat=True):
        return saves.load(Plan, saved)
    return None


def _place(campaign: Campaign, spot: Hex) -> Place | None:
    """Fetched after the rest of the game. The rules must never see one move's state with another's places."""
    rows = models.Place.objects.filter(campaign_id=campaign.pk, hex=spot)
    for saved, revision in rows.values_list("saved", "campaign__revision"):
        if revision != campaign.revision:
            raise Stale
        return saves.load(Place, saved, modules.ruleset_of(campaign))
    # No move deletes a place, so one that is missing now was missing at every revision.
    return None
