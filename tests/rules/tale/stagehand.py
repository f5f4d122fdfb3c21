"""Puts a hero where a tale's scenes happen, and plays every way through them."""

from copy import copy

from rules.content.ruleset import STANDARD
from rules.engine.dice import ScriptedDice
from rules.play import play
from rules.story.scenes.passage import Passage
from rules.story.tale import scheme
from rules.story.tale.schema import Tale
from tests.rules.table import Table

FULL_TALES = [tale.id for tale in STANDARD[Tale].values() if tale.villain]
KING = "drowned-king"
HALL = {"foes": ("orc",), "master": True}


def champion(tale=KING, **rules):
    t = Table("bard", tale=tale, rules=rules)
    t.hero.gold = 500
    return t


def on_stage(t):
    top = t.game.stack[-1] if t.game.stack else None
    return top.scene if isinstance(top, Passage) else None


def sleep(t, nights=1):
    """At an inn, past any festival."""
    for _ in range(nights):
        t.lucky("inn")
        t.game.stack.clear()
    return t


def until_announced(t):
    for _ in range(200):
        if coming := scheme.threat(t.game):
            return coming
        sleep(t)
    raise AssertionError("No blow comes.")


def let_fall(t):
    coming = until_announced(t)
    t.hero.day = coming.day
    sleep(t)
    return coming


def walk_to(t, spot):
    """From the next hex. Whatever else the day brings is sent away."""
    t.game.stack.clear()
    t.stand_at(t.game.world.neighbours(spot)[0])
    t.hero.wounds = t.hero.strain = 0
    return t.lucky(f"go:{spot}")


def to_hall(t, lair):
    t.game.stack.clear()
    t.hero.underground, t.game.campaign.room = False, None
    return t.delve(HALL, lair=lair).lucky("door:0")


def win_fight(t):
    for _ in range(200):
        move = next((key for key in ("attack", "fight", "answer:accept") if key in t.moves), None)
        if move is None:
            return t
        t.hero.wounds = t.hero.strain = 0
        t.lucky(move)
    raise AssertionError("The fight does not end.")


def branches(t):
    """The table after each choice on offer, with the best dice and then, if it rolls, the worst."""
    for move in t.moves.values():
        if move.role == "choice":
            for face in (6, 1) if move.chance is not None else (6,):
                twin = copy(t)
                twin.turn = play(t.game, move.id, dice=ScriptedDice([face] * 50))
                twin.game = twin.turn.game
                yield twin
