"""What the supplements call Charisma: a point each for Trading and Persuasion."""

from rules.hero.classes import HeroClass
from rules.hero.hero import Hero
from rules.hero.pools import Test, pool_for

_ABILITIES = ("trading", "persuasion")
_MIDDLING = 4


def charm_of(hero: Hero) -> int:
    """From -2 to 2: a point for each that has a reroll, and one off for each that is hindered."""
    pools = [pool_for(hero, Test(ability, _MIDDLING)) for ability in _ABILITIES]
    return sum(bool(pool.sources or pool.automatic) - (pool.needed > _MIDDLING) for pool in pools)


def class_charm(calling: HeroClass) -> int:
    return sum(ability in calling.abilities for ability in _ABILITIES)
