"""The state of a fight, and what can be asked about it without rolling."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.combat.monsters import Band, Monster
from rules.combat.specials import Assault, Save
from rules.engine.records import Count, Flat
from rules.hero.gear import traits_of
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test

Stance = Literal["attack", "defensive", "charge"]
BLIND_PENALTY = 2
# A grapple goes to the first side that wins this many rounds.
FALLS = 2
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Foe(NamedTuple):
    vitality: Count
    # Poison that lands when the fight is over.
    doses: Count = 0
    # For one that regenerates: damage since the round began, and fire since it last had the chance.
    hurt: bool = False
    burned: bool = False
    dispelled: bool = False
    morale_tested: bool = False
    routed: bool = False
    # It has touched the hero, and carries a disease.
    infected: bool = False
    # Rounds of a grapple that it has won and lost.
    holds: Count = 0
    slips: Count = 0
    # It won the last exchange, and is one that presses its advantage.
    latched: bool = False
    # In fog of its own making.
    hidden: bool = False
    # The spell that it has cast of this level, which it cannot cast again.
    cast: Annotated[str, Field(max_length=80)] = ""

    @property
    def fused(self) -> bool:
        """It has left the fight by way of the hero's nose."""
        return self.holds == FALLS

    @property
    def standing(self) -> bool:
        return self.vitality > 0 and not self.routed


@dataclass(kw_only=True)
class Fight(Flat):
    monsters: Band
    foes: tuple[Foe, ...] = ()
    # The round being fought, or last fought.
    round: Count = 0
    target: Count = 0
    stance: Stance = "attack"
    eyes_shut: bool = False
    # The foe that took the called hit.
    called: int | None = None
    # A reroll for the whole fight, won before it began.
    advantage: str = ""

    def __post_init__(self) -> None:
        self.foes = self.foes or tuple(Foe(monster.vitality) for monster in self.monsters)
        if len(self.foes) != len(self.monsters) or self.target >= len(self.foes):
            raise ValueError("the foes do not match the monsters")

    @property
    def standing(self) -> list[int]:
        return [at for at, foe in enumerate(self.foes) if foe.standing]

    def ordinal(self, at: int) -> str:
        """What tells a foe from others of the same name, fallen or not. Empty if there are none."""
        monsters = self.monsters
        if len(monsters) == 1 or monsters[at].proper:
            return ""
        names = [monster.name for monster in monsters]
        return _ORDINALS[names[:at].count(names[at])] if names.count(names[at]) > 1 else ""

    def the(self, at: int) -> str:
        """For example "the orc", or "the second orc"."""
        nth = self.ordinal(at)
        return f"the {nth} {self.monsters[at].noun}" if nth else self.monsters[at].the

    def spells_left(self, at: int, round_: int) -> list[tuple[str, Assault]]:
        """Those of its spellbook that it might cast in that round."""
        rounds = self.monsters[at].spell_rounds
        spells = rounds[round_ - 1] if round_ <= len(rounds) else ()
        return [(name, spell) for name, spell in spells if name != self.foes[at].cast]

    def busy(self, at: int, ahead: int = 0) -> bool:
        """Whether it uses a power in place of its attack, in this round or so many ahead."""
        monster = self.monsters[at]
        if monster.powers.fusion and self.foes[at].slips < FALLS:
            return True
        if monster.spell_rounds and self.round + ahead <= len(monster.spell_rounds):
            return True
        return any(assault.instead and assault.due(self.round + ahead) for _, assault in monster.assaults)

    def touches(self, at: int) -> bool:
        """Whether its next hit is the infecting touch, in place of its usual blow."""
        return self.monsters[at].powers.infection is not None and not self.foes[at].infected

    def change(self, at: int, **fields: int | str) -> None:
        self.foes = (*self.foes[:at], self.foes[at]._replace(**fields), *self.foes[at + 1 :])  # type: ignore[arg-type]

    def retarget(self) -> None:
        if not self.foes[self.target].standing:
            self.target = next(iter(self.standing), self.target)


def melee_test(hero: Hero, fight: Fight, at: int, *, striking: bool = True) -> Test:
    """Without `striking`, even the target is only held off."""
    monster, targeted = fight.monsters[at], striking and at == fight.target
    edges = (
        (fight.stance == "defensive", "Defensive"),
        (fight.stance == "charge" and targeted, "Charge"),
        (fight.called == at, "Called hit"),
        (fight.advantage, fight.advantage),
    )
    blind = BLIND_PENALTY * (fight.eyes_shut and monster.gazes)
    test = attack_test(
        hero,
        monster,
        hero.gear.weapon,
        "melee-combat",
        f"{'Attack' if targeted else 'Hold off'} {fight.the(at)}",
        classes=monster.rerolled_by,
        edges=tuple([name for applies, name in edges if applies]),
        harder=blind,
    )
    snags = (
        (monster.powers.worries and fight.foes[at].latched, "Bitten"),
        (monster.hides and fight.foes[at].hidden, "Fog"),
        (hero.gear.unguarded and not targeted, hero.gear.unguarded),
    )
    return test._replace(snags=tuple([name for applies, name in snags if applies]))


def attack_test(
    hero: Hero,
    monster: Monster,
    weapon: Item | None,
    ability: str,
    purpose: str,
    *,
    classes: tuple[str, ...] = (),
    edges: tuple[str, ...] = (),
    harder: int = 0,
) -> Test:
    """Any test to hit: in melee, from ambush or at range."""
    traits = traits_of(weapon)
    if trained_as(weapon) in hero.trained_weapons:
        edges += ("Weapon training",)
    if weapon and (traits.reroll or monster.is_any(traits.bane)):
        edges += (weapon.name,)
    return Test(
        ability,
        monster.difficulty + harder,
        purpose,
        classes,
        edges,
        masterwork=traits.masterwork,
        humanoid="humanoid" in monster.types,
        counters=monster.powers.counters,
    )


def save_test(monster: Monster, save: Save, purpose: str) -> Test:
    """A test to avoid one of this foe's specials."""
    return against(monster, Test(save.ability, save.difficulty, purpose, save.classes))


def against(monster: Monster, test: Test) -> Test:
    """The test, knowing which spells can help against this foe."""
    return test._replace(humanoid="humanoid" in monster.types, counters=monster.powers.counters)


def trained_as(weapon: Item | None) -> str:
    """The training that a weapon takes. Gauntlets and bare fists are one art."""
    if weapon is None or weapon.type.weapon is None:
        return "gauntlets"
    return weapon.type.weapon.trains_as or weapon.kind
