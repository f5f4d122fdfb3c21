"""One hex by points: the direction, the encounter roll and the arrival, with camps as they fall."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign import today
from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.hero import rolls
from rules.story.scenes.passage import draw_scene
from rules.text.grammar import count, listed
from rules.text.mentions import sentence
from rules.travel import arrival, rations
from rules.travel.pace import camps
from rules.travel.points import activities, hazards, reserve
from rules.travel.points.camp import PACE
from rules.travel.procedure import Procedure
from rules.world.hexes import Hex

# What an encounter turns out to be: wanderers, or a scene from one of two pools.
_MET = ("wanderers", "wilds", "trail", "trail")
_HOURS = ("early in the day", "by mid-morning", "about noon", "in the afternoon", "towards evening")


def _step(ref: Referee, game: Game, spot: Hex) -> None:
    if not PACE.cross(ref, game, spot):
        return
    lost = hazards.strays(ref, game, spot)
    brings = PACE.reach(ref, game, hazards.wrong_hex(ref, game, spot) if lost else spot)
    if lost and game.hero.alive:
        hazards.be_lost(ref, game)
    arrival.arrive(ref, game, brings, _time_of_day(game))
    if game.hero.alive and not (game.stack or game.settlement):
        _check(ref, game)


def _time_of_day(game: Game) -> str:
    if hazards.after_dark(game):
        return "long after dark"
    march = today.march(game)
    daylight = PACE.allowance(game, replace(march, forced=False))
    return _HOURS[max(0, march.spent - 1) * len(_HOURS) // daylight] if march.spent < daylight else "at dusk"


def _check(ref: Referee, game: Game) -> None:
    hero = game.hero
    if rolls.fate(ref, hero, "An uneventful hex", reserve.score(game) + 1, saving=False):
        return
    met = ref.pick("met", _MET)
    if met == "wanderers" or not draw_scene(ref, game, met):
        dark, blind = hazards.after_dark(game), hero.suffers("benighted")
        hazards.meet(
            ref, game, surprised=dark and blind and not hero.gear.unsurprised, lit=dark and not blind
        )


def _cost(game: Game, spot: Hex) -> tuple[str, bool]:
    ahead, march, going = PACE.forecast(game, spot), today.march(game), PACE.bound_for(game, spot)
    bonus = PACE.allowance(game, going) - PACE.allowance(game, march)
    footing = today.footing(game)
    price, begun = reserve.points(ahead.effort), footing.crossed and footing.toward == spot
    parts = (
        f"{price} more" if begun else price,
        f"{reserve.figure(bonus)} back" if bonus else "",
        camps(ahead.nights),
        "no landmarks to steer by" if hazards.may_stray(game, spot) else "",
        ahead.warning,
    )
    return ", ".join(filter(None, parts)), ahead.perilous


def _facts(game: Game, ahead: Sequence[Hex]) -> tuple[tuple[str, str], ...]:
    march = today.march(game)
    slowed = [*reserve.burdens(game), *["being lost"] * bool(today.footing(game).lost)]
    facts = [
        ("Points", f"{reserve.figure(PACE.left(game))} of {reserve.figure(PACE.allowance(game, march))}"),
        ("Food", count(rations.carried(game.hero), "ration")),
    ]
    if slowed:
        facts.append(("Slowed by", sentence(listed(slowed))))
    return tuple(facts)


POINTS = Procedure(_step, _cost, PACE.days, activities.moves, _facts, plots=True)
