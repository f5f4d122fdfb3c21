"""What every procedure shares: paying for a boat, reaching a hex, and what the day brings."""

from dataclasses import replace
from typing import NamedTuple

from rules.campaign import calendar, fog
from rules.campaign.game import Game
from rules.content.ruleset import Ruleset, cached_in_ruleset
from rules.encounters.wanderers import meet_wanderers
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.hero import COINS_PER_POINT, Hero
from rules.story.own.scenes import interrupt_journey
from rules.story.quests import progress
from rules.story.scenes.needs import pool
from rules.story.scenes.passage import draw_scene, open_scene
from rules.text.phrases import Phrase, phrase
from rules.travel.terrain import Brings
from rules.world.hexes import Hex
from rules.world.map import SETTLEMENTS, Terrain

FARE = 2
# A festival lasts this many days from its date.
FESTIVAL_DAYS = 4
_QUIET_DAYS = 7
# Strolls and festivals between one foe and the next, or a hero could earn for ever without leaving the inn.
MOST_DIVERSIONS = 12
_ANY_TIME = phrase("when.unsaid")


class Ground(NamedTuple):
    """All about a neighbouring hex that bears on what entering it can take from the hero."""

    terrain: Terrain
    by_road: bool
    watered: bool


def by_road(game: Game, spot: Hex) -> bool:
    link = game.campaign.hex, spot
    return link in game.world.road_links or game.campaign.is_pass(link)


def ground(game: Game, spot: Hex) -> Ground:
    watered = spot in game.world.river_hexes or bool(
        (site := game.site_at(spot)) and site.kind in SETTLEMENTS
    )
    return Ground(game.world.terrain[spot], by_road(game, spot), watered)


def fare(game: Game, spot: Hex) -> int:
    """A boat is paid for on leaving the shore. A hero who is short pays what they have, and rows."""
    embarking = game.world.terrain[spot] == "water" and game.terrain != "water"
    return min(FARE, game.hero.gold) if embarking else 0


def enter_hex(ref: Referee, game: Game, spot: Hex) -> None:
    hero = game.hero
    if price := fare(game, spot):
        hero.gold -= price
        ref.note("travel.boat-hired", gold=price)
    game.new_ground = spot not in game.campaign.visited
    fog.step_to(game, spot)
    if game.settlement or spot in game.world.river_hexes:
        while skin := hero.find("empty-waterskin"):
            pack.swap(hero, skin, replace(skin, kind="waterskin"))


def arrive(ref: Referee, game: Game, brings: Brings = None, when: Phrase = _ANY_TIME) -> None:
    """Nothing wanders into a settlement. `when` is the time of day, which keeps a busy one in order."""
    if not (ref.attended and game.hero.alive):
        return
    if site := game.site:
        code = f"arrival.{site.kind}.first" if game.new_ground else f"arrival.{site.kind}.again"
        # Counting hexes as well as days keeps a regular round from meeting the same line each time.
        ref.chronicle(code, place=game.place_name, when=when, nth=len(game.campaign.visited))
    if game.settlement:
        progress.settle_up(ref, game)
        _change_odd_gems(ref, game.hero)
        join_festival(ref, game)
    elif not progress.waylay(ref, game):
        happen(ref, game, brings)


def _change_odd_gems(ref: Referee, hero: Hero) -> None:
    """A few gems weigh as much as a full purse, and fetch their face value."""
    if hero.gems and -hero.gold % COINS_PER_POINT >= hero.gems:
        ref.note("travel.gems-changed", gold=hero.gems)
        hero.gold, hero.gems = hero.gold + hero.gems, 0


def happen(ref: Referee, game: Game, brings: Brings) -> None:
    """A forecast meets nothing: a meeting does no harm until the next move, and would only end this one."""
    if not ref.attended:
        return
    if brings == "encounter":
        meet_wanderers(ref, game)
    elif brings == "scene":
        draw_scene(ref, game, "wilds")
    elif not game.site:
        interrupt_journey(ref, game)


def outstayed_welcome(game: Game) -> bool:
    return game.hero.diversions >= MOST_DIVERSIONS


@cached_in_ruleset
def opening_day(ruleset: Ruleset, seed: str) -> int:
    """Each world begins in a season of its own, but never with a festival in its first week."""
    dates = [scene.date or 0 for scene in pool(ruleset, "festival")]
    near = {(date + day) % calendar.YEAR for date in dates for day in range(-_QUIET_DAYS, FESTIVAL_DAYS)}
    return Dice(seed).choice("season", [day for day in range(calendar.YEAR) if day not in near])


def join_festival(ref: Referee, game: Game) -> None:
    if outstayed_welcome(game):
        return
    year, day = divmod(game.hero.day + opening_day(game.ruleset, game.world.seed), calendar.YEAR)
    for scene in pool(game.ruleset, "festival"):
        key = f"festival-{scene.id}"
        if 0 <= day - (scene.date or 0) < FESTIVAL_DAYS and game.campaign.tallies.get(key, 0) <= year:
            game.campaign.tallies = {**game.campaign.tallies, key: year + 1}
            game.hero.diversions += 1
            open_scene(ref, game, scene)
