"""The one thing in the world that only each class can do, and resting at what has been built out there."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.campaign import calendar, fog
from rules.campaign.game import Game
from rules.campaign.holding import LONGEST_PASS
from rules.content.schema import Definition
from rules.engine.moves import Act, Move, do, short_of
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import health, pools, rolls
from rules.hero.classes import AbilityId
from rules.hero.pools import Test
from rules.story.quests import edges
from rules.text.phrases import phrase
from rules.town.hall import building, holdings
from rules.town.hall.holdings import Holdings
from rules.world.hexes import Hex, distance
from rules.world.map import SETTLEMENTS
from rules.world.paths import cheapest

Deed = Literal["militia", "case", "survey", "shrine", "pass", "rumour"]
_SURVEYED = "surveyed"
_SURVEY_HEXES = 3


class Way(Definition):
    """Its id is its class's."""

    section, prefix = "ways", "way"

    deed: Deed
    label: str
    icon: str
    gives: str
    gold: Count = 0
    will: Count = 0
    days: Count = 0
    ability: AbilityId
    difficulty: Annotated[int, Field(ge=2, le=6)] = 4
    worked: str = ""
    failed: str


class _Chance(NamedTuple):
    # The place that it is about.
    hex: Hex
    act: Act


def way_moves(game: Game) -> Iterator[Move]:
    hero = game.hero
    way = game.ruleset[Way].get(hero.class_)
    chance = _CHANCES[way.deed](game) if way else None
    if way and chance:
        test = Test(way.ability, way.difficulty, phrase("way.roll", label=way.label))
        stakes = building.days_stakes(game, Amounts(gold=way.gold, will=way.will, days=way.days))
        yield Move(
            f"way:{way.deed}",
            way.label,
            do(_try, game, way, test, chance.act),
            game.say(phrase("way.gives", gives=way.gives, place=game.name_of(chance.hex))),
            way.icon,
            "quick",
            short_of(hero.gold, way.gold) or short_of(hero.will, way.will, "Will") or holdings.no_room(game),
            role="study",
            stakes=stakes._replace(check=pools.check(hero, test)),
            target=chance.hex,
        )


def shelter_moves(game: Game) -> Iterator[Move]:
    shelter, hero = holdings.at(game, game.campaign.hex, "refuge", "shrine"), game.hero
    if shelter is None:
        return
    rules = game.ruleset.one(Holdings)
    if nights := max(ceil(hero.healable / rules.night_vitality), ceil(hero.strain / rules.night_will)):
        act, stakes = do(_rest, game, nights), building.days_stakes(game, Amounts(days=nights))
        note = "Safe, and long enough to mend"
        yield Move("shelter", f"Rest at the {shelter.kind}", act, note, "tent", role="rest", stakes=stakes)


def _rest(ref: Referee, game: Game, nights: int) -> None:
    rules = game.ruleset.one(Holdings)
    ref.tell("holding.sheltered")
    calendar.pass_days(ref, game, nights)
    if game.hero.alive:
        health.relieve_all(ref, game.hero, "fatigue", "hunger")
        health.restore(ref, game.hero, nights * rules.night_vitality, nights * rules.night_will)
        ref.chronicle("holding.lay-up", place=game.place_name, days=nights)


def _try(ref: Referee, game: Game, way: Way, test: Test, act: Act) -> None:
    hero = game.hero
    hero.gold -= way.gold
    hero.strain += way.will
    worked = rolls.attempt(ref, hero, test)
    if way.days:
        calendar.pass_days(ref, game, way.days)
    if words := way.worked if worked else way.failed:
        ref.tell("way.outcome", words=words)
    if worked:
        act(ref)


def _militia(game: Game) -> _Chance | None:
    wanted = game.settlement and building.needs_walls(game)
    return _Chance(game.campaign.hex, do(building.fortify, game, "militia")) if wanted else None


def _case(game: Game) -> _Chance | None:
    here = game.campaign.hex
    wanted = here in building.open_lairs(game) and "back-way" not in edges.won(game, here)
    return _Chance(here, do(edges.win, game, here, "back-way")) if wanted else None


def _rumour(game: Game) -> _Chance | None:
    lair = building.lair_without(game, "lure") if game.settlement else None
    return _Chance(lair, do(edges.win, game, lair, "lure")) if lair else None


def _survey(game: Game) -> _Chance | None:
    wanted = game.site and not game.settlement and _SURVEYED not in game.here.done
    return _Chance(game.campaign.hex, do(_map_country, game)) if wanted else None


def _map_country(ref: Referee, game: Game) -> None:
    game.mark_done(game.campaign.hex, _SURVEYED)
    fog.look_around(game, _SURVEY_HEXES)
    fog.hear_rumour(ref, game)
    ref.chronicle("way.surveyed", place=game.place_name)


def _shrine(game: Game) -> _Chance | None:
    here = game.campaign.hex
    wanted = game.site and not game.settlement and not holdings.at(game, here, "shrine", "refuge")
    return _Chance(here, do(holdings.add, game, "shrine", here)) if wanted else None


def _pass(game: Game) -> _Chance | None:
    """From a site or high ground with no road, over land, to the nearest settlement that is known."""
    world, here = game.world, game.campaign.hex
    remote = game.site or game.terrain in ("hills", "mountains")
    if game.settlement or not remote or here in world.road_hexes or holdings.at(game, here, "pass"):
        return None
    towns = (site.hex for site in world.sites if site.kind in SETTLEMENTS and fog.knows(game, site.hex))
    town = min(towns, key=lambda spot: distance(here, spot), default=here)

    def cost(spot: Hex) -> int | None:
        near = distance(here, spot) + distance(spot, town) <= LONGEST_PASS
        return 1 if near and world.terrain.get(spot, "water") != "water" else None

    course = cheapest(here, town, cost) or ()
    return _Chance(town, do(_open_pass, game, course)) if 1 < len(course) <= LONGEST_PASS + 1 else None


def _open_pass(ref: Referee, game: Game, course: tuple[Hex, ...]) -> None:
    game.campaign.seen = game.campaign.seen.plus(course)
    holdings.add(ref, game, "pass", *course)


_CHANCES: dict[Deed, Callable[[Game], _Chance | None]] = {
    "militia": _militia,
    "case": _case,
    "survey": _survey,
    "shrine": _shrine,
    "pass": _pass,
    "rumour": _rumour,
}
