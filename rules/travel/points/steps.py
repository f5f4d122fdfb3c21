"""One hex by points: the direction, the encounter roll and the arrival, with camps as they fall."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign import today
from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes, Trouble
from rules.hero import rolls
from rules.story.scenes.passage import draw_scene
from rules.text.grammar import count, listed
from rules.text.mentions import sentence
from rules.text.phrases import phrase
from rules.travel import arrival, rations
from rules.travel.pace import hunger
from rules.travel.points import activities, hazards, reserve
from rules.travel.points.camp import PACE
from rules.travel.procedure import Procedure, StepOutlook
from rules.world.hexes import Hex

# What an encounter turns out to be: wanderers, or a scene from one of two pools.
_MET = ("wanderers", "wilds", "trail", "trail")
_HOURS = ("when.early", "when.mid-morning", "when.noon", "when.afternoon", "when.evening")


def _step(ref: Referee, game: Game, spot: Hex) -> None:
    if not PACE.cross(ref, game, spot):
        return
    lost = hazards.strays(ref, game, spot)
    brings = PACE.reach(ref, game, hazards.wrong_hex(ref, game, spot) if lost else spot)
    if not (ref.attended and game.hero.alive):
        return
    if lost:
        hazards.be_lost(ref, game)
    arrival.arrive(ref, game, brings, phrase(_time_of_day(game)))
    if game.hero.alive and not (game.stack or game.settlement):
        _check(ref, game)


def _time_of_day(game: Game) -> str:
    if hazards.after_dark(game):
        return "when.dark"
    march = today.march(game)
    daylight = PACE.allowance(game, replace(march, forced=False))
    return (
        _HOURS[max(0, march.spent - 1) * len(_HOURS) // daylight] if march.spent < daylight else "when.dusk"
    )


def _check(ref: Referee, game: Game) -> None:
    hero = game.hero
    if rolls.fate(ref, hero, "points.uneventful", reserve.score(game) + 1, saving=False):
        return
    met = ref.pick("met", _MET)
    if met == "wanderers" or not draw_scene(ref, game, met):
        dark, blind = hazards.after_dark(game), hero.suffers("benighted")
        hazards.meet(
            ref, game, surprised=dark and blind and not hero.gear.unsurprised, lit=dark and not blind
        )


def _outlook(game: Game, spot: Hex) -> StepOutlook:
    march, footing, owed = today.march(game), today.footing(game), PACE.owed(game, spot)
    overnight = PACE.overnight(game, spot, owed)
    bonus = PACE.allowance(game, PACE.bound_for(game, spot)) - PACE.allowance(game, march)
    may_stray = hazards.trackless(game, spot) and (overnight or not march.steered)
    stakes = Stakes(
        PACE.price(owed),
        troubles=hunger(game, overnight=overnight),
        dangers=(Trouble("lost"),) if may_stray else (),
    )
    notes = (
        "part crossed" if footing.crossed and footing.toward == spot else "",
        f"{reserve.points(bonus)} back" if bonus else "",
        "camping on the way" if overnight else "",
    )
    return StepOutlook(stakes, notes, frozenset(hazards.other_ground(game, spot) if may_stray else ()))


def _facts(game: Game, ahead: Sequence[Hex]) -> tuple[tuple[str, str], ...]:
    march = today.march(game)
    slowed = reserve.burdens(game)
    if today.footing(game).lost:
        slowed.append("being lost")
    facts = [
        ("Points", f"{reserve.figure(PACE.left(game))} of {reserve.figure(PACE.allowance(game, march))}"),
        ("Food", count(rations.carried(game.hero), "ration")),
    ]
    if slowed:
        facts.append(("Slowed by", sentence(listed(slowed))))
    return tuple(facts)


POINTS = Procedure(_step, _outlook, PACE.length, activities.moves, _facts, plots=True)
