"""The state of a fight, and what can be asked about it without rolling."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.combat.aims import Aim
from rules.combat.behaviours import Schedule
from rules.combat.monsters import Band, Monster
from rules.engine.records import Count, Flat
from rules.engine.referee import Referee
from rules.hero.gear import traits_of
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.text.mentions import Ref, sentence
from rules.text.phrases import Phrase, phrase

Stance = Literal["attack", "defensive", "charge", "task"]
BLIND_PENALTY = 2
_GONE = ("gone", 1)
# The first foe keeps this mark for the whole fight.
_PROGRESS = "progress"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


Mark = tuple[Annotated[str, Field(max_length=200)], Annotated[int, Field(ge=1, le=999)]]


class Foe(NamedTuple):
    vitality: Count
    routed: bool = False
    # It has left the fight by way of the hero's nose.
    fused: bool = False
    morale_tested: bool = False
    # What its specials remember, such as doses of poison, in order of name.
    marks: Annotated[tuple[Mark, ...], Field(max_length=100)] = ()

    @property
    def standing(self) -> bool:
        return self.vitality > 0 and not self.routed

    @property
    def gone(self) -> bool:
        """It left the fight without being overcome."""
        return _GONE in self.marks

    def marked(self, name: str, number: int) -> "Foe":
        return self._replace(marks=tuple(sorted({**dict(self.marks), name: number}.items())))


class Opponent:
    """One foe as the subject of a phrase. Its words are made only if somebody reads them."""

    __slots__ = ("_at", "_monsters")

    def __init__(self, monsters: tuple[Monster, ...], at: int) -> None:
        self._monsters, self._at = monsters, at

    @property
    def ref(self) -> Ref:
        return self._monsters[self._at].ref

    @property
    def name(self) -> str:
        """For example "Orc", or "Second Orc"."""
        name = self._monsters[self._at].name
        return sentence(f"{nth} {name}") if (nth := self._ordinal()) else name

    @property
    def the(self) -> str:
        monster = self._monsters[self._at]
        return f"the {nth} {monster.noun}" if (nth := self._ordinal()) else monster.the

    @property
    def noun(self) -> str:
        return self._monsters[self._at].noun

    @property
    def one(self) -> str:
        return self._monsters[self._at].one

    def _ordinal(self) -> str:
        """What tells it from others of the same name, fallen or not. Empty if there are none."""
        names, at = [monster.name for monster in self._monsters], self._at
        if self._monsters[at].proper or names.count(names[at]) == 1:
            return ""
        return _ORDINALS[names[:at].count(names[at])]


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
    aim: Aim | None = None

    def __post_init__(self) -> None:
        self.foes = self.foes or tuple(Foe(monster.vitality) for monster in self.monsters)
        if len(self.foes) != len(self.monsters) or self.target >= len(self.foes):
            raise ValueError("the foes do not match the monsters")

    @property
    def standing(self) -> list[int]:
        return [at for at, foe in enumerate(self.foes) if foe.standing]

    @property
    def hardest_hitter(self) -> int:
        monsters = self.monsters
        return max(self.standing, key=lambda at: (monsters[at].usual_damage, monsters[at].experience))

    @property
    def progress(self) -> int:
        """How many tests of its task have been passed."""
        return dict(self.foes[0].marks).get(_PROGRESS, 0)

    def make_progress(self) -> None:
        self.put(0, self.foes[0].marked(_PROGRESS, self.progress + 1))

    def send_off(self, at: int) -> None:
        self.put(at, self.foes[at].marked(*_GONE)._replace(routed=True))

    def foe(self, at: int) -> Opponent:
        return Opponent(self.monsters, at)

    def due(self, schedule: Schedule) -> bool:
        """How a step asks about the round."""
        return schedule.includes(self.round)

    def busy(self, at: int) -> bool:
        """Whether it uses a special in place of its attack this round."""
        return any(behaviour.busy(self, at) for behaviour in self.monsters[at].behaviours)

    def put(self, at: int, foe: Foe) -> None:
        self.foes = (*self.foes[:at], foe, *self.foes[at + 1 :])

    def mend(self, ref: Referee, at: int) -> None:
        foe = self.foes[at]
        if foe.vitality < self.monsters[at].vitality:
            self.put(at, foe._replace(vitality=foe.vitality + 1))
            ref.note("fight.mended", foe=self.foe(at))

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
        (_rides(hero), "Riding"),
    )
    # One code for both, so that a foe's dice are the same whoever is the target.
    doing = phrase("fight.attacking" if targeted else "fight.holding-off", foe=fight.foe(at))
    test = attack_test(
        hero,
        fight,
        at,
        hero.gear.weapon,
        "melee-combat",
        phrase("fight.melee-roll", doing=doing),
        classes=monster.rerolled_by,
        edges=tuple([name for applies, name in edges if applies]),
    )
    if fight.eyes_shut and monster.gazes:
        test = test._replace(difficulty=test.difficulty + BLIND_PENALTY)
    for behaviour in monster.behaviours:
        test = behaviour.in_melee(fight, at, test)
    if not targeted and hero.gear.unguarded:
        test = test._replace(snags=(*test.snags, hero.gear.unguarded))
    return test


def _rides(hero: Hero) -> bool:
    return not hero.underground and any(item.kind == "horse" for item in hero.items) and hero.has("riding")


def attack_test(
    hero: Hero,
    fight: Fight,
    at: int,
    weapon: Item | None,
    ability: str,
    purpose: Phrase,
    *,
    classes: tuple[str, ...] = (),
    edges: tuple[str, ...] = (),
) -> Test:
    """Any test to hit: in melee, from ambush or at range."""
    monster, traits = fight.monsters[at], traits_of(weapon)
    if hero.trained_weapons and trained_as(weapon) in hero.trained_weapons:
        edges += ("Weapon training",)
    if weapon and (traits.reroll or monster.is_any(traits.bane)):
        edges += (weapon.name,)
    return Test(
        ability,
        monster.difficulty,
        purpose,
        classes,
        edges,
        masterwork=traits.masterwork,
        humanoid="humanoid" in monster.types,
        counters=monster.counters,
        key=str(at),
    )


def trained_as(weapon: Item | None) -> str:
    """The training that a weapon takes. Gauntlets and bare fists are one art."""
    if weapon is None or weapon.type.weapon is None:
        return "gauntlets"
    return weapon.type.weapon.trains_as or weapon.kind
