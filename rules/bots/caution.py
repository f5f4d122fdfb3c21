"""Which way out an old hand would take, from a fight that is very likely to be lost."""

from collections.abc import Iterable
from dataclasses import replace

from rules.bots.judgement import Foes, foes_on, size_up
from rules.encounters.cards import EncounterPrompt
from rules.engine.moves import Move, Prompt
from rules.hero.hero import Hero
from rules.odds.fights import escape_chance, win_chance

# The chances of losing at which it would not start a fight, and would not go on with one.
_UNWISE, _HOPELESS = 0.65, 0.8


def way_out(hero: Hero, prompt: Prompt, moves: Iterable[Move]) -> Move | None:
    """None if the fight is worth having, or there is nothing better."""
    if not (isinstance(prompt, EncounterPrompt) and (foes := foes_on(prompt.foes))):
        return None
    legal = [move for move in moves if not move.refusal]
    if prompt.scene != "fight":
        return _round_them(legal) if _unwise(hero, foes) else None
    risk = size_up(hero, foes, advantage=bool(prompt.fight.advantage)).risk
    run = next((move for move in legal if move.id == "escape"), None)
    if risk <= _HOPELESS or run is None:
        return None
    return run if not run.perilous or escape_chance(hero, prompt.fight).chance > 1 - risk else None


def _unwise(hero: Hero, foes: Foes) -> bool:
    """The estimate fears some odd foes too much. Against just one, the exact odds are quick to check."""
    if size_up(_spending_nothing(hero), foes).risk <= _UNWISE:
        return False
    return len(foes) > 1 or win_chance(hero, [foes[0][0]]).chance < 0.5


def _spending_nothing(hero: Hero) -> Hero:
    """As the odds on the button assume."""
    kept = tuple(item for item in hero.items if not item.type.dose)
    return replace(hero, xp=0, fate=0, spells=(), items=kept)


def _round_them(moves: Iterable[Move]) -> Move | None:
    """The surest, and of those a free one."""
    ways = (move for move in moves if move.role in ("avoid", "escape", "bribe", "withdraw"))
    return max(
        ways, key=lambda move: (1 if move.chance is None else move.chance, move.role != "bribe"), default=None
    )
