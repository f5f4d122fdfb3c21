"""Whether a fight is a foregone conclusion."""

from rules.combat import aftermath, rounds
from rules.combat.fight import Fight
from rules.engine.unattended import Unlucky, bad_outcomes
from rules.hero.hero import Hero

# Enough for every special in the book to have had its turn.
_ROUNDS_TRIED = 6


def cannot_hurt(hero: Hero, fight: Fight) -> bool:
    """Whether the hero would come to no harm with every roll going wrong."""

    def unharmed(ref: Unlucky) -> bool:
        twin, trial = hero.copy(), fight.copy()
        rounds.opening_specials(ref, twin, trial, "after_action")
        for _ in range(_ROUNDS_TRIED):
            rounds.fight_round(ref, twin, trial)
            if _harm(twin) != _harm(hero):
                return False
        aftermath.end_fight(ref, twin, trial)
        return _harm(twin) == _harm(hero)

    return all(bad_outcomes(unharmed))


def _harm(hero: Hero) -> tuple[object, ...]:
    return hero.wounds, hero.strain, hero.conditions
