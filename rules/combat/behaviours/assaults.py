"""What a foe does to the hero without hitting them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from rules.combat.behaviours.base import Behaviour, Contagion, SavingThrow, Schedule, losses
from rules.content.schema import Content
from rules.engine.referee import Referee
from rules.engine.unattended import Unlucky
from rules.hero import health, rolls
from rules.hero.classes import Energy
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.text.phrases import Phrase, phrase

if TYPE_CHECKING:
    from rules.combat.fight import Fight

SPELLS_A_LEVEL = 2
# A grapple goes to the first side that wins this many rounds.
FALLS = 2
_MOMENTS = {
    "meeting": "on_meeting",
    "first": "before_action",
    "opening": "after_action",
    "round": "after_round",
}


class Assault(Content):
    """Harm that comes without a hit. A save or a Fate roll, if it has one, avoids it."""

    says: str
    # "meeting" needs no fight. "first" is before the hero's opening action, and "opening" after it.
    when: Literal["meeting", "first", "opening", "round"] = "round"
    start: int = 1
    every: Annotated[int, Field(ge=1)] = 1
    # The last round in which it comes, or 0 if it never runs out.
    until: int = 0
    save: SavingThrow | None = None
    fate: int = 0
    vitality: int = 0
    will: int = 0
    energy: Energy | None = None
    # The most rounds for which the hero cannot act. Above 1, a die says how many.
    dazes: int = 0
    # A waterskin cuts those rounds to one.
    washes_off: bool = False
    # Melee tests against the foe are hindered until one is passed.
    hides: bool = False
    # It takes the place of the foe's attack in that round.
    instead: bool = False
    gaze: bool = False
    # Dispel cancels a spell, and ends a lingering one for good.
    spell: bool = False
    lingers: bool = False

    @property
    def effect(self) -> str:
        if self.dazes:
            text = f"you cannot act for {f'1–{self.dazes} rounds' if self.dazes > 1 else 'a round'}"
        elif self.hides:
            text = "your melee tests against it are hindered until you pass one"
        else:
            text = f"you lose {losses(self.vitality, self.will)}"
        if self.energy:
            text += f" to {self.energy}"
        if self.save:
            text += f" unless you pass {self.save.text}"
        if self.fate:
            text += f" unless a Fate roll shows {self.fate}+"
        return text

    @property
    def timing(self) -> str:
        if self.when == "meeting":
            return "If you do anything but keep away"
        if self.when != "round":
            return "Before you can act" if self.when == "first" else "As the fight opens"
        if self.start == self.until:
            return f"After round {self.start}"
        rounds = "each round" if self.every == 1 else f"one round in {self.every}"
        start = f", from round {self.start}" if self.start > 1 else ""
        return f"After {rounds}{start}{f' up to round {self.until}' if self.until else ''}"


@dataclass(frozen=True, eq=False)
class Assaulting(Behaviour):
    assault: Assault

    @property
    def text(self) -> str:
        assault = self.assault
        text = f"{assault.timing}, {assault.effect}."
        if assault.instead:
            text += " It does not attack in the same round."
        if assault.washes_off:
            text += " With a waterskin to wash in, you lose only one round."
        if assault.gaze:
            text += " Shut your eyes to be safe from it, at +2 difficulty."
        return text

    @cached_property
    def schedules(self) -> tuple[Schedule, ...]:
        assault = self.assault
        return (Schedule(assault.start, assault.every, assault.until),) if assault.when == "round" else ()

    def acts_at(self, moment: str) -> bool:
        return moment == _MOMENTS[self.assault.when]

    def on_meeting(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        self.inflict(ref, hero, fight, at)

    def before_action(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        self.inflict(ref, hero, fight, at)

    def after_action(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        self.inflict(ref, hero, fight, at)

    def after_round(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        if any(map(fight.due, self.schedules)):
            self.inflict(ref, hero, fight, at)

    def busy(self, fight: Fight, at: int) -> bool:
        return self.assault.instead and any(map(fight.due, self.schedules))

    def in_melee(self, fight: Fight, at: int, test: Test) -> Test:
        hidden = self.assault.hides and self.marked(fight, at, "hidden")
        return test._replace(snags=(*test.snags, "Fog")) if hidden and "Fog" not in test.snags else test

    def outfought(self, fight: Fight, at: int) -> None:
        if self.assault.hides:
            self.mark(fight, at, "hidden", 0)

    def inflict(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        assault, monster = self.assault, fight.monsters[at]
        if (assault.gaze and fight.eyes_shut) or (assault.lingers and self.marked(fight, at, "dispelled")):
            return
        purpose = phrase("special.save-roll", special=self.special)
        if assault.save and rolls.attempt(ref, hero, monster.facing(assault.save.test(purpose, at))):
            return
        if assault.fate and rolls.fate(ref, hero, purpose, assault.fate, key=str(at)):
            return
        says = phrase("special.assault", foe=fight.foe(at), special=self.special, does=assault.says)
        if assault.spell and ref.attended and health.dispelled(ref, hero, says):
            if assault.lingers:
                self.mark(fight, at, "dispelled")
        elif assault.dazes:
            self._daze(ref, hero, says, at)
        elif assault.hides:
            self.mark(fight, at, "hidden")
            ref.note("special.hidden", what=says)
        else:
            cause = monster.as_killer(ref)
            health.hurt(ref, hero, Harm(cause, says, assault.vitality, assault.will, assault.energy))

    def _daze(self, ref: Referee, hero: Hero, says: Phrase, at: int) -> None:
        if self.assault.washes_off and hero.find("waterskin"):
            rounds = 1
            ref.note("special.washed", what=says, rounds=rounds)
        else:
            rounds = rolls.choose(ref, "special.daze-roll", range(1, self.assault.dazes + 1), key=str(at))
            ref.note("special.dazed", what=says, rounds=rounds)
        hero.dazed = max(hero.dazed, rounds)


@dataclass(frozen=True, eq=False)
class Spellbook(Behaviour):
    levels: tuple[tuple[Assaulting, ...], ...]

    @property
    def text(self) -> str:
        spells = (
            f"{spell.special.name} (level {level}): {spell.assault.effect}."
            for level, spells in enumerate(self.levels, 1)
            for spell in spells
        )
        casts = f"Instead of attacking it casts a spell a round: {SPELLS_A_LEVEL} of each level, at random."
        return " ".join((casts, *spells))

    @cached_property
    def schedules(self) -> tuple[Schedule, ...]:
        """One for each level."""
        starts = range(1, len(self.levels) * SPELLS_A_LEVEL, SPELLS_A_LEVEL)
        return tuple(Schedule(start, until=start + SPELLS_A_LEVEL - 1) for start in starts)

    def busy(self, fight: Fight, at: int) -> bool:
        return any(map(fight.due, self.schedules))

    def in_melee(self, fight: Fight, at: int, test: Test) -> Test:
        for spell in self._spells:
            test = spell.in_melee(fight, at, test)
        return test

    def outfought(self, fight: Fight, at: int) -> None:
        for spell in self._spells:
            spell.outfought(fight, at)

    def after_round(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        for schedule, spells in zip(self.schedules, self.levels, strict=True):
            if fight.due(schedule):
                self._cast_one(ref, hero, fight, at, spells)

    @cached_property
    def _spells(self) -> list[Assaulting]:
        return [spell for level in self.levels for spell in level]

    def _cast_one(
        self, ref: Referee, hero: Hero, fight: Fight, at: int, spells: Sequence[Assaulting]
    ) -> None:
        """Drawing each spell as it is cast gives the same chances as drawing them all beforehand."""
        left = [spell for spell in spells if not self.marked(fight, at, spell.special.id)]
        if len(left) < len(spells):
            for spell in spells:
                self.mark(fight, at, spell.special.id, 0)
        if not left:
            return
        if isinstance(ref, Unlucky):
            _worst_of_each(hero, left, lambda spell, twin: spell.inflict(ref, twin, fight.copy(), at))
            return
        spell = rolls.choose(ref, phrase("special.spell-roll", foe=fight.foe(at)), left, key=str(at))
        if len(left) == len(spells):
            self.mark(fight, at, spell.special.id)
        spell.inflict(ref, hero, fight, at)


def _worst_of_each(
    hero: Hero, spells: Sequence[Assaulting], cast: Callable[[Assaulting, Hero], None]
) -> None:
    """Forking a forecast on every caster's spell would take 3^n runs, so each is tried on a copy."""
    twins = [hero.copy() for _ in spells]
    for spell, twin in zip(spells, twins, strict=True):
        cast(spell, twin)
    hero.wounds, hero.strain = max(twin.wounds for twin in twins), max(twin.strain for twin in twins)
    hero.ward = min(twin.ward for twin in twins)


@dataclass(frozen=True, eq=False)
class Grapple(Behaviour):
    contagion: Contagion

    @property
    def text(self) -> str:
        return (
            f"It grapples instead of attacking: test {self.contagion.save.text}. Pass twice and it gives up. "
            f"Fail twice first and it pours itself into you: it leaves the fight, and you "
            f"{self.contagion.text}."
        )

    def busy(self, fight: Fight, at: int) -> bool:
        return self.marked(fight, at, "slips") < FALLS

    def after_round(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        if not self.busy(fight, at):
            return
        foe = fight.foe(at)
        test = self.contagion.save.test(phrase("special.grapple-roll", foe=foe), at)
        side = "slips" if rolls.attempt(ref, hero, fight.monsters[at].facing(test)) else "holds"
        self.mark(fight, at, side, falls := self.marked(fight, at, side) + 1)
        if falls < FALLS:
            ref.note("special.slipped" if side == "slips" else "special.held", foe=foe)
        elif side == "slips":
            self.mark(fight, at, "holds", 0)
            ref.note("special.shaken-off", foe=foe)
        else:
            fight.put(at, fight.foes[at]._replace(routed=True, fused=True))
            ref.note("special.fused", foe=foe)

    def after_fight(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        if self.marked(fight, at, "holds") == FALLS:
            health.afflict(ref, hero, self.contagion.disease)
