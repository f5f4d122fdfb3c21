"""Ability tests: which dice a hero gets, and why. These are pure queries, safe to call for display."""

from typing import NamedTuple

from rules.engine.stakes import Check
from rules.hero.classes import Ability
from rules.hero.hero import Hero
from rules.text.phrases import Phrase

EASIEST, HARDEST = 2, 6
# More than it takes to cancel every reroll and make any test the hardest.
_MOST_BURDENS = 30


class Test(NamedTuple):
    ability: str
    difficulty: int
    # What it is for, if there is more to say than the ability's name.
    purpose: Phrase | str = ""
    # The classes printed beside the test.
    classes: tuple[str, ...] = ()
    # Free rerolls that the situation gives, by name.
    edges: tuple[str, ...] = ()
    # Items that can be used up for a reroll.
    starred: tuple[str, ...] = ()
    masterwork: bool = False
    humanoid: bool = False
    # The Fate rolls that a spell needs to get past this foe's countermagic.
    counters: tuple[int, ...] = ()
    # Hindrances that the situation brings, by name.
    snags: tuple[str, ...] = ()
    # Tells its dice from those of other tests with the same purpose, such as one against another foe.
    key: str = ""
    # Passing may turn out worse than failing, so a forecast must try both.
    two_edged: bool = False


class Pool(NamedTuple):
    """One die, and one more for each source."""

    needed: int
    sources: tuple[str, ...] = ()
    masterwork: bool = False
    # What passes the test with no roll.
    automatic: str = ""
    hindrances: tuple[str, ...] = ()

    @property
    def chance(self) -> float:
        if self.automatic:
            return 1.0
        miss = (self.needed - 1) / 6
        if self.masterwork:
            miss -= (1 - miss) / 6
        return 1 - miss ** (1 + len(self.sources))


def pool_for(hero: Hero, test: Test) -> Pool:
    """In order: automatic passes; class or training, the situation, gear, spells; then hindrances."""
    sources = [*_own_reroll(hero, test), *test.edges]
    hindrances = list(test.snags)
    for name, traits in hero.gear.sources:
        if test.ability in traits.passes:
            return Pool(test.difficulty, automatic=name)
        if test.ability in traits.helps:
            sources.append(name)
        if traits.hinders and (not traits.hinders_only or test.ability in traits.hinders_only):
            times = min(max(hero.burdens, 1), _MOST_BURDENS) if traits.mounts else 1
            hindrances += [name] * (traits.hinders * times)
    if hero.fighting:
        skilled = _weapons_of_skill(hero, test)
        if set(skilled).isdisjoint(sources):
            sources += skilled[:1]
        if "prowess" in hero.spells_up:
            sources.append("Prowess")

    sources = list(dict.fromkeys(sources))
    spare = len(sources) - len(hindrances)
    needed = min(max(test.difficulty + max(0, -spare), EASIEST), HARDEST)
    return Pool(
        needed, tuple(sources[: max(0, spare)]), test.masterwork, "", tuple(dict.fromkeys(hindrances))
    )


def fate_pool(hero: Hero, needed: int) -> Pool:
    luck = hero.gear.luck
    return Pool(needed, (luck,) if luck else ())


def check(hero: Hero, test: Test) -> Check:
    """For the stakes of a move that calls for this test."""
    return _check(hero.ruleset[Ability][test.ability].name, pool_for(hero, test))


def fate_check(hero: Hero, needed: int) -> Check:
    return _check("Fate roll", fate_pool(hero, needed))


def _check(name: str, pool: Pool) -> Check:
    return Check(name, pool.needed, 1 + len(pool.sources), pool.chance, pool.hindrances, pool.automatic)


def _weapons_of_skill(hero: Hero, test: Test) -> list[str]:
    """A bow is always to hand in a fight. The melee weapon is put up for a shot."""
    gear = hero.gear
    weapons = gear.bows if test.ability == "ranged-combat" else [gear.weapon, *gear.bows]
    return [weapon.name for weapon in weapons if weapon and weapon.traits.reroll == "every-test"]


def _own_reroll(hero: Hero, test: Test) -> tuple[str, ...]:
    if test.ability in hero.trained:
        return (f"{hero.ruleset[Ability][test.ability].name} training",)
    if hero.class_ in test.classes or hero.has(test.ability):
        return (hero.calling.name,)
    return ()
