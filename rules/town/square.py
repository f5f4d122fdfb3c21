"""The street of a settlement, or of one district of the city."""

from collections.abc import Callable, Iterable, Iterator

from rules.campaign import belongings, calendar
from rules.campaign.activity import Activity
from rules.campaign.campaign import District
from rules.campaign.game import Game
from rules.content.schema import Content, Settings
from rules.engine.dice import Dice
from rules.engine.moves import Group, Move, Prompt, do
from rules.engine.referee import Referee
from rules.story.cast import bonds
from rules.story.quests.endings import retire_move
from rules.story.scenes.passage import draw_scene
from rules.story.tale import street
from rules.text.mentions import sentence
from rules.town import character, lodgers, services, trainers
from rules.town.board import read_board
from rules.town.hall import door, holdings
from rules.town.market import Market
from rules.town.shop import front
from rules.town.storehouse import Storehouse
from rules.town.trades import burdens, lanes
from rules.travel import arrival, journey, wilds
from rules.world.map import Site

STROLL_DAYS = 6
_IDLER = "People have you down as an idler. Go and overcome a foe."
_NOT_IN_VILLAGES = ("temple", "lanes")
Service = Callable[[Game], Iterable[Move]]


class Quarter(Content):
    name: str
    text: str
    offers: str
    services: tuple[str, ...]


class Settlements(Settings):
    section = "settlements"

    first_steps: str
    village: tuple[str, ...]
    town: tuple[str, ...]
    districts: dict[District, Quarter]


def prompt(game: Game, site: Site) -> Prompt:
    kicker = f"{sentence(site.kind)} · {game.region_of(site.hex)}"
    settlements = game.ruleset.one(Settlements)
    if site.kind == "city":
        quarter = settlements.districts[game.campaign.district]
        title, text = f"{game.place_name}: {quarter.name}", quarter.text
    else:
        streets = settlements.village if site.kind == "village" else settlements.town
        title, text = game.place_name, Dice(game.world.seed).choice(f"street {site.hex}", streets)
    if site.kind != "city" or game.campaign.district == "gate":
        # What has happened to a place takes the room of its everyday view.
        taken = character.sides(game)
        text = taken[0].after if taken else text
        text = " ".join(
            (street.scar_text(game) or text, character.character(game).text, *holdings.sights(game, site.hex))
        )
    else:
        text = street.scar_text(game) or text
    if not game.hero.day and game.campaign.plot:
        text = f"{text} {settlements.first_steps}"
    facts = (*journey.facts(game), *front.whereabouts(game))
    return Prompt("town", kicker, title, text, _moves(game, site), facts)


def _moves(game: Game, site: Site) -> Iterator[Move]:
    city, settlements = site.kind == "city", game.ruleset.one(Settlements)
    here = settlements.districts[game.campaign.district].services if city else _SERVICES
    yield from street.moves(game)
    for name in here:
        rebuilt = name == "temple" and holdings.at(game, site.hex, "temple")
        if name not in _NOT_IN_VILLAGES or site.kind != "village" or rebuilt:
            for move in _SERVICES[name](game):
                if shut := street.closed(game, name):
                    move.refusal, move.group = shut, "quick"
                # A district has only a few things to offer, and they are what the hero came for.
                if city and move.group in ("quick", "more"):
                    move.group = "quick" if move.refusal else "main"
                yield move
    if not calendar.wait_left(game, stroll := f"stroll-{game.campaign.district}"):
        act = do(_stroll, game, stroll, city)
        refusal = _IDLER if arrival.outstayed_welcome(game) else ""
        group: Group = "more" if refusal else "main"
        yield Move(
            "stroll",
            "See what is going on",
            act,
            "Free. Something usually is",
            "eye",
            group,
            refusal,
            role="visit",
        )
    for district, quarter in settlements.districts.items() if city else ():
        if district != game.campaign.district:
            act = do(_cross_city, game, district)
            yield Move(
                f"district:{district}", quarter.name, act, quarter.offers, "signpost", "quick", role="visit"
            )
    yield from wilds.ways_out(game)
    if "inn" in here and not street.closed(game, "inn"):
        yield from lodgers.moves(game)
    yield from bonds.parting_moves(game)
    yield retire_move(game, "more")


def gamebook_services(game: Game) -> Iterator[Move]:
    """Those of the book, which need no map."""
    for name in ("market", "inn", "healer", "trainers", "temple"):
        yield from (move for move in _SERVICES[name](game) if move.id != "rumour")


def _visit(
    key: str, label: str, hint: str, icon: str, group: Group, make: Callable[[Game], Activity]
) -> Service:
    return lambda game: [Move(key, label, lambda ref: game.push(make(game)), hint, icon, group, role="visit")]


def _storehouse(game: Game) -> Iterator[Move]:
    in_use = bool(belongings.heap_here(game))
    hint = "You have things here" if in_use else "Leave gold and goods, free"
    group: Group = "quick" if in_use else "more"
    yield Move(
        "storehouse",
        "Storehouse",
        lambda ref: game.push(Storehouse()),
        hint,
        "warehouse",
        group,
        role="visit",
    )


def _stroll(ref: Referee, game: Game, key: str, city: bool) -> None:
    calendar.start_wait(game, key, STROLL_DAYS)
    game.hero.diversions += 1
    if game.site and game.site.kind != "village" and burdens.hattie_approaches(ref, game):
        return
    if not draw_scene(ref, game, "city" if city else "town"):
        ref.tell("street.nothing-doing")


def _cross_city(ref: Referee, game: Game, district: District) -> None:
    game.campaign.district = district


_SERVICES: dict[str, Service] = {
    "healer": services.healer,
    "inn": services.inn,
    "board": _visit("board", "Quest board", "Paid work, near and far", "scroll-text", "main", read_board),
    "market": _visit("market", "Market", "Buy gear, sell loot", "store", "main", lambda game: Market()),
    "trainers": trainers.door,
    "hall": door.door,
    "temple": services.temple,
    "storehouse": _storehouse,
    "shop": front.door,
    "lanes": lanes.way_in,
}
