"""The careful bot decides where to go next, and gets there."""

from collections.abc import Iterator

from rules.bots import errands
from rules.bots.delving import wants_bed
from rules.bots.judgement import ready_for
from rules.bots.notes import Notes
from rules.bots.sight import Sight
from rules.engine.moves import Move
from rules.hero import health
from rules.hero.hero import CAPACITY
from rules.story.quests.notices import BOARD_DAYS
from rules.travel.terrain import Land
from rules.world.hexes import Hex, distance
from rules.world.map import SETTLEMENTS
from rules.world.views import KnownSite, MapView

# Days before trying again where there turned out to be nothing to do.
_FRUITLESS = 30
# After this many days a hero tries one danger tier more than is wise, and so on.
_PATIENCE = 250
# Days spent resting, or looking for food, before risking the road as things are.
_RESTS, _FORAGES = 2, 6
# Hexes that a hero will go out of their way to meet a blow, and the multiple of a price that is spare gold.
_RESCUE_REACH, _SPARE = 8, 2
# Days for which the farming bot waits in the wilds for foes, before it takes up the tale.
_FARMING = 200


def roam(sight: Sight, notes: Notes) -> Move | None:
    hero, in_town = sight.hero, sight.stage.scene == "town"
    if in_town and (duty := _tale_here(sight, notes)):
        return duty
    if not in_town and (work := _work_here(sight, notes)):
        return work
    if notes.goal == sight.here and not notes.done & {"delved", "called"}:
        notes.shunned[sight.here] = hero.day + _FRUITLESS
    if not in_town and _needs_town(sight, notes):
        notes.goal = min(_towns(sight.chart()), key=lambda town: distance(sight.here, town.hex)).hex
    elif (rescue := _rescue(sight, notes)) and rescue != sight.here:
        notes.goal = rescue
    elif notes.goal in (None, sight.here) or in_town:
        options = [(worth, spot) for worth, spot in _prospects(sight, notes) if spot != sight.here]
        scored = ((worth / (distance(sight.here, spot) + 2), spot) for worth, spot in options)
        notes.goal = max(scored, default=(0, None))[1]
    return _travel(sight, notes, notes.goal) if notes.goal else None


def _tale_here(sight: Sight, notes: Notes) -> Move | None:
    """The opening, a blow that can be met here or cheaply bought off, and a town that needs mending."""
    if move := sight.first("tale:opening", "tale:meet"):
        return move
    for key in ("tale:mend:pay", "tale:buy-off"):
        move = sight.first(key)
        spare = move and move.stakes.price.gold * _SPARE <= sight.hero.gold
        if spare and (key == "tale:mend:pay" or not _rescue(sight, notes)):
            return move
    return None if notes.temper.hurries else sight.first("tale:mend:work")


def _rescue(sight: Sight, notes: Notes) -> Hex | None:
    """The threatened settlement, if it is near, safe enough, and can be reached with a day in hand."""
    for aim in sight.aims():
        if aim.kind == "blow" and aim.goal and aim.days_left is not None:
            near = distance(sight.here, aim.goal) <= min(_RESCUE_REACH, aim.days_left - 1)
            if near and sight.tier(aim.goal) <= ready_for(sight.hero, notes.temper.nerve) + 1:
                return aim.goal
    return None


def _work_here(sight: Sight, notes: Notes) -> Move | None:
    hero = sight.hero
    if wants_bed(hero, notes):
        return None
    if (hunt := next(sight.starting("hunt:"), None)) and notes.once("hunt"):
        return hunt
    if (search := sight.first("search")) and search.group == "main":
        return search
    if notes.temper.habit == "farm" and hero.day - hero.first_day < _FARMING and (chore := _farm(sight)):
        return chore
    if notes.goal != sight.here:
        return None
    if (explore := sight.first("explore")) and notes.once("explore"):
        return explore
    if "delved" in notes.done or not (enter := sight.first("enter")):
        return None
    camp = sight.first("camp") if hero.will < 2 and not notes.temper.hurries else None
    return camp if camp and notes.pressed[sight.stage.title, camp.id] < _RESTS else enter


def _farm(sight: Sight) -> Move | None:
    """Any way of passing a day in the open, where something may wander by."""
    return next((move for move in sight.starting("camp", "forage", "search") if not move.perilous), None)


def _needs_town(sight: Sight, notes: Notes) -> bool:
    hero = sight.hero
    return wants_bed(hero, notes) or not (hero.makes_light or hero.find("torch"))


def _towns(chart: MapView) -> Iterator[KnownSite]:
    return (site for site in chart.sites if site.kind in SETTLEMENTS)


def _prospects(sight: Sight, notes: Notes) -> Iterator[tuple[float, Hex]]:
    """Places, and how much the hero wants to be there."""
    hero, chart, aims = sight.hero, sight.chart(), sight.aims()
    side = [aim for aim in aims if aim.kind == "job"]
    # The weakest lair first, and the villain only once every power has been taken from them.
    lair = min((aim for aim in aims if aim.danger), key=lambda aim: aim.danger, default=None)
    days = hero.day - hero.first_day
    ready = ready_for(hero, notes.temper.nerve) + notes.temper.hurries + days // _PATIENCE
    worn = hero.wounds + hero.strain / 2 + 2 * any(aim.goal is None for aim in side)
    wants = set(errands.lessons(hero))
    delved = any(site.cleared for site in chart.sites) or notes.shunned or days > 10

    def welcome(spot: Hex) -> bool:
        return notes.shunned.get(spot, 0) <= hero.day

    for aim in side:
        if aim.goal and welcome(aim.goal) and delved and not notes.temper.hurries:
            yield 5, aim.goal
    for aim in aims:
        if aim.kind == "calling" and aim.goal and welcome(aim.goal):
            yield 12, aim.goal
    for site in chart.sites:
        tier = sight.tier(site.hex)
        if site.kind in SETTLEMENTS:
            stale = hero.day - notes.called.get(site.hex, -BOARD_DAYS) >= BOARD_DAYS
            teaches = site.kind != "village" and "train:melee-combat" in wants
            drills = any(want.startswith("drill") for want in wants)
            worth = 0.1 + stale + 3 * worn + 15 * teaches + 5 * drills
            yield worth / (1 + 3 * max(0, tier - ready)), site.hex
        elif welcome(site.hex) and not site.cleared and tier <= ready:
            if site.kind != "dungeon":
                yield 2, site.hex
            elif not site.lair:
                yield 5, site.hex
            elif lair and lair.goal == site.hex and delved:
                yield 100 if notes.temper.hurries else 25, site.hex


def _travel(sight: Sight, notes: Notes, goal: Hex) -> Move | None:
    hero = sight.hero
    steps = list(sight.starting("go:"))
    if not steps:
        return None
    step = min(steps, key=lambda move: _effort(sight, move, goal))
    fed = hero.find("food") or hero.gear.sustains
    rest = sight.first("inn", "camp")
    weary = fed and (step.perilous or not hero.will)
    if (
        rest
        and (weary or health.ailments(hero, "fatigue"))
        and notes.pressed[sight.stage.title, rest.id] < _RESTS
    ):
        return rest
    hungry = hero.will < 2 and not fed and hero.load < CAPACITY - 1
    forage, tries = sight.first("forage"), notes.pressed[sight.stage.title, "forage"]
    if forage and not forage.perilous and tries < (_FORAGES if step.perilous else hungry):
        return forage
    journey = sight.first(f"journey:{goal}")
    # A journey that would not start has stopped short of a dangerous hex.
    return journey if journey and not notes.pressed[sight.stage.title, journey.id] else step


def _effort(sight: Sight, step: Move, goal: Hex) -> float:
    chart, spot = sight.chart(), step.target or sight.here
    by_road = tuple(sorted((sight.here, spot))) in chart.roads
    going = 0 if by_road else sight.hero.ruleset[Land][chart.terrain[spot]].score
    return 4 * distance(step.target or sight.here, goal) + going + 6 * step.perilous
