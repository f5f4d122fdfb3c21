"""Where homebrew meets a campaign."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from game import drawing
from game.campaigns import store
from game.homebrew import shelf
from game.homebrew.forms import CampaignForm, PlacingForm, SeedForm
from game.homebrew.models import Piece, PieceKind
from game.homebrew.views.common import own_piece, refusal, try_move
from game.journal import tools
from game.journal.views.entries import show_added
from game.journal.views.replies import explains_refusals
from game.once.guard import records_itself
from game.play.forms import HeroForm, HouseRulesForm
from game.play.own.opening import OpeningForm
from game.play.views.creation import begin, hero_context, random_seed
from game.requests import HtmxRequest, id_in, posted, user_of
from rules.additions import NewResident, earlier_copies
from rules.campaign import fog
from rules.formats.homebrew.places import plan_from_dungeon, world_from_map
from rules.story.oracle.tables import roll_table
from rules.world.hexes import code


@never_cache
def show_additions(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    if request.method == "POST":
        leaving = {"name": request.POST.get("remove", ""), "source": request.POST.get("source")}
        try_move(request, loaded, "remove-resident", leaving)
        return redirect(request.path)
    game = loaded.game
    context = {
        "campaign": loaded.campaign,
        "residents": [(each, fog.DANGER[each.tier - 1]) for each in game.campaign.residents],
        "modules": game.ruleset.added,
        "ironman": game.campaign.rules.ironman,
        "annexes": [
            (replace(site, name=game.name_of(site.hex)), code(site.hex), fog.directions(game, site.hex))
            for site in game.campaign.annexes
            if site.kind == "dungeon"
        ],
    }
    return render(request, "homebrew/additions.html", context)


def fight_or_add_monster(
    request: HtmxRequest, piece: Piece, chosen: Mapping[str, Any]
) -> HttpResponse | None:
    """Fights a monster now, or adds it to the encounters. None if the move was refused."""
    loaded, monster = store.owned_campaign(request, chosen["campaign"]), piece.definition.monster
    if "fight" in request.POST:
        fought = try_move(request, loaded, "rule-fight", {"made": [monster] * chosen["number"]})
        return redirect(loaded.campaign) if fought else None
    arrival = NewResident(monster=monster, tier=chosen["tier"], source=piece.source)
    news = _news_of(arrival, loaded)
    if not try_move(request, loaded, "add-resident", dict(arrival)):
        return None
    messages.success(request, news)
    return redirect("campaign-homebrew", loaded.campaign.pk)


def _news_of(arrival: NewResident, loaded: store.LoadedCampaign) -> str:
    name = arrival.monster.name
    news = f"Now wandering {loaded.campaign.title}: {name}"
    if replaced := earlier_copies(loaded.game, arrival):
        return f"{news}, in place of the earlier {replaced[0].monster.name}."
    if any(each.monster.name == name for each in loaded.game.campaign.residents):
        return f"{news}, as well as the other of that name."
    return f"{news}."


@require_POST
@explains_refusals
def roll_own_table(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    campaign = store.owned_campaign(request, campaign_id).campaign
    tables = shelf.pieces_of(user_of(request)).filter(kind=PieceKind.TABLE)
    if not (piece := tables.filter(pk=id_in(request.POST, "table")).first()):
        raise ValidationError("That table is no longer in your workshop.")
    entry = tools.log_table_roll(
        campaign, roll_table(piece.definition, tools.CHANCE, shelf.tables_called(piece))
    )
    tables.filter(pk=piece.pk).update(used_at=timezone.now())
    return show_added(request, campaign, entry)


@records_itself
@never_cache
def begin_on_map(request: HtmxRequest, piece_id: int) -> HttpResponse:
    piece = own_piece(request, piece_id, kind=PieceKind.MAP)
    data = posted(request)
    hero, world, rules = HeroForm(data, "roll" in request.POST), SeedForm(data), HouseRulesForm(data)
    opening = OpeningForm(data)
    if all([hero.is_valid(), world.is_valid(), rules.is_valid(), opening.is_valid()]):
        land = world_from_map(piece.definition, world.cleaned_data["seed"] or random_seed())
        return begin(request, hero, land, rules.rules, opening)
    context = {"piece": piece, "world": world, "rules": rules, "opening": opening}
    return render(request, "homebrew/begin.html", hero_context(hero) | context)


@never_cache
def place_dungeon(request: HtmxRequest, piece_id: int) -> HttpResponse:
    piece, chosen = (
        own_piece(request, piece_id, kind=PieceKind.DUNGEON),
        CampaignForm(request.GET, user_of(request)),
    )
    if not chosen.is_valid():
        raise Http404
    loaded = store.owned_campaign(request, chosen.cleaned_data["campaign"])
    game = loaded.game
    form = PlacingForm(posted(request), game)
    if form.is_valid():
        spot, theme, tier = (form.cleaned_data[name] for name in ("hex", "theme", "tier"))
        plan = plan_from_dungeon(piece.definition, theme, tier or game.world.tier(spot), random_seed())
        if try_move(request, loaded, "place-dungeon", {"hex": spot, "plan": plan}):
            return redirect(loaded.campaign)
    offers = {spot: (str(spot), label) for spot, label in form.hexes.items()}
    context = {
        "campaign": loaded.campaign,
        "piece": piece,
        "form": form,
        "refusal": "" if form.is_bound else refusal(loaded, "place-dungeon"),
        "glyphs": drawing.glyphs(),
        "drawing": drawing.hex_map(fog.map_view(loaded.game, 5), radius=3, moves=offers),
    }
    return render(request, "homebrew/place.html", context)
