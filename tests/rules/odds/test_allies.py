"""Specials that the odds have never heard of, and that read and change other foes."""

from functools import cache

import pytest

from rules.combat.behaviours import Behaviour
from rules.combat.monsters import Monster
from rules.combat.specials import Special
from rules.hero.hero import Hero
from rules.odds import win_chance


def allies(fight, at):
    return [other for other in fight.standing if other != at]


class Shielded(Behaviour):
    """Harder to hit while an ally stands."""

    def in_melee(self, fight, at, test):
        return test._replace(difficulty=test.difficulty + 2) if allies(fight, at) else test


class Nursing(Behaviour):
    """Its hit heals each ally by 1."""

    def after_hit(self, ref, hero, fight, at, lost):
        for other in allies(fight, at):
            fight.mend(ref, other)


class Counting(Behaviour):
    def busy(self, fight, at):
        return fight.round == 5


def goblin(kind=None):
    class Novel(Monster):
        @property
        def behaviours(self):
            return own

    own = (kind(Special(id="novel", name="Novel")),) if kind else ()
    return Novel(id="goblin", name="Goblin", types=("humanoid",), difficulty=3, vitality=2, experience=1)


def by_hand(vitality, kinds):
    """A Bard, with one die, against goblins of 2 Vitality that are hit on 3+."""

    def exchanges(life, foes, waiting, target):
        if not waiting or not life:
            return {(life, foes): 1.0}
        at, *rest = waiting
        others = [other for other, left in enumerate(foes) if left and other != at]
        hit = 2 / 6 if kinds[at] is Shielded and others else 4 / 6
        struck = tuple(left - (other == at == target) for other, left in enumerate(foes))
        nursed = tuple(2 if kinds[at] is Nursing and other in others else n for other, n in enumerate(foes))
        ends = {}
        for share, state in ((hit, (life, struck)), (1 - hit, (life - 1, nursed))):
            for end, chance in exchanges(*state, rest, target).items():
                ends[end] = ends.get(end, 0) + share * chance
        return ends

    @cache
    def win(life, foes):
        standing = [at for at, left in enumerate(foes) if left]
        if not life or not standing:
            return float(life > 0)
        return sum(chance * win(*end) for end, chance in exchanges(life, foes, standing, standing[0]).items())

    return win(vitality, (2,) * len(kinds))


@pytest.mark.parametrize(
    "kinds",
    [
        (Shielded, None),
        (Shielded, Shielded),
        (None, Nursing),
        (None, Shielded, Shielded),
        (Shielded, Nursing, Nursing),
    ],
)
def test_a_special_that_depends_on_its_allies_gets_true_odds(kinds):
    odds = win_chance(Hero("Ada", "bard", 7), [goblin(kind) for kind in kinds])
    assert odds.exact
    assert odds.chance == pytest.approx(by_hand(7, kinds), abs=1e-12)
    assert odds.chance < by_hand(7, (None,) * len(kinds)) - 0.01


def test_a_special_that_counts_rounds_without_a_schedule_is_refused():
    with pytest.raises(TypeError):
        win_chance(Hero("Ada", "bard"), [goblin(Counting)])
