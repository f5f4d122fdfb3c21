"""Each theme's own mechanism: a count, the stages that it passes through, and a move that works it."""

from collections.abc import Iterator

from rules.campaign.game import Game
from rules.campaign.things import Clock
from rules.dungeon import alarm
from rules.dungeon.workings import (
    Lever,
    Occasion,
    lever_in,
    master_stands,
    mechanism_here,
    stage_here,
    workings_here,
)
from rules.engine.moves import Move, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import health, pack
from rules.hero.health import Harm
from rules.treasure.loot import find_treasure, plain_rolls
from rules.world.hexes import code
from rules.world.plan import Room


def clock(game: Game) -> Clock:
    mechanism = workings_here(game).mechanism
    filled = min(mechanism.segments, game.delve.stirred)
    return Clock(f"mechanism-{code(game.campaign.hex)}", mechanism.name, mechanism.segments, filled)


def stir(ref: Referee, game: Game, occasion: Occasion) -> None:
    mechanism = mechanism_here(game)
    if mechanism and master_stands(game) and occasion in mechanism.rises_on:
        _move_by(ref, game, 1)


def lever_moves(game: Game, room: Room) -> Iterator[Move]:
    """Only while it would do something."""
    hero, delve, mechanism = game.hero, game.delve, workings_here(game).mechanism
    lever = lever_in(game, room)
    if not lever or mechanism.moved(delve.stirred, lever.change) == delve.stirred:
        return
    if (lever.heals and not hero.healable) or (lever.noise < 0 and not delve.alarm):
        return
    food = hero.within_reach("food")
    yield Move(
        "mechanism",
        lever.label,
        do(_work, game, room, lever),
        lever.note,
        lever.icon,
        "quick",
        short_of(hero.will, lever.will, "Will") or short_of(food, lever.food, "food"),
        role="choice",
        stakes=Stakes(
            price=Amounts(will=lever.will, food=lever.food),
            gain=Amounts(vitality=min(lever.heals, hero.healable)),
            prizes=("treasure",) if lever.treasure else (),
            troubles=alarm.trouble(game, max(0, lever.noise)),
        ),
    )


def _work(ref: Referee, game: Game, room: Room, lever: Lever) -> None:
    hero = game.hero
    ref.tell("mechanism.worked", words=lever.text)
    game.mark(worked=room.id)
    for _ in range(lever.food):
        pack.spend(hero, "food")
    if lever.will:
        health.hurt(ref, hero, Harm("sheer exhaustion", "mechanism.effort", will=lever.will))
    if lever.heals:
        health.restore(ref, hero, lever.heals, 0)
    if lever.noise < 0:
        alarm.calm(ref, game, -lever.noise)
    else:
        alarm.make_noise(ref, game, lever.noise)
    _move_by(ref, game, lever.change)
    game.needs_resume = True
    find_treasure(game, room.name, plain_rolls(lever.treasure))


def _move_by(ref: Referee, game: Game, change: int) -> None:
    mechanism, before = workings_here(game).mechanism, stage_here(game)
    game.change_delve(stirred=mechanism.moved(game.delve.stirred, change))
    if (stage := stage_here(game)) is not before:
        ref.tell("mechanism.changed", name=mechanism.name, stage=stage.says, place=game.place_name)
