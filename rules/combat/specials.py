"""A special as it is written in a module. Each of its fields brings one behaviour."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal, Self

from rules.combat import behaviours as kinds
from rules.combat.behaviours import Assault, Behaviour, Contagion, Mood, Quality, Venom
from rules.content.modules import ContentError
from rules.content.ruleset import Ruleset
from rules.content.schema import Definition, id_of, unknown
from rules.hero.classes import Energy
from rules.hero.items import Edge


class Special(Definition):
    section, prefix = "specials", "special"

    name: str
    damage: int = 1
    heavy: bool = False
    energy: Energy | None = None
    drains: bool = False
    venom: Venom | None = None
    # None takes full damage from any weapon.
    resists_unless: tuple[Quality, ...] | None = None
    brittle: Edge | Literal["any"] | None = None
    weakness: Energy | None = None
    # The Fate roll that a spell cast on it needs.
    counters: int = 0
    mends: Literal["always", "unburned"] | None = None
    infection: Contagion | None = None
    fusion: Contagion | None = None
    # Specials that are assaults, by spell level.
    spellbook: tuple[tuple[str, ...], ...] = ()
    reactions: tuple[tuple[int, Mood], ...] = ()
    watchful: bool = False
    bane: bool = False
    worries: bool = False
    assault: Assault | None = None

    @classmethod
    def catalogue(cls, ruleset: Ruleset) -> Mapping[str, Self]:
        found = super().catalogue(ruleset)
        spells = [key for key, special in found.items() if special.assault]
        for special in found.values():
            for key in (key for level in special.spellbook for key in level if key not in spells):
                raise ContentError(f"specials: {special.id}: spellbook: {unknown('assault', key, spells)}")
        return found

    @cached_property
    def behaviours(self) -> tuple[Behaviour, ...]:
        return (*self._hits(), *self._defences(), *self._others())

    @property
    def text(self) -> str:
        return " ".join(behaviour.text for behaviour in self.behaviours)

    def _hits(self) -> Iterator[Behaviour]:
        if self.damage > 1:
            yield kinds.Crushing(self, self.damage)
        if self.heavy:
            yield kinds.Heavy(self)
        if self.energy:
            yield kinds.Charged(self, self.energy)
        if self.drains:
            yield kinds.Drain(self)
        if self.venom:
            yield kinds.Venomous(self, self.venom)
        if self.infection:
            yield kinds.Infection(self, self.infection)
        if self.worries:
            yield kinds.Worrying(self)

    def _defences(self) -> Iterator[Behaviour]:
        if self.resists_unless is not None:
            yield kinds.Resistance(self, self.resists_unless)
        if self.brittle:
            yield kinds.Brittle(self, self.brittle)
        if self.weakness:
            yield kinds.Weakness(self, self.weakness)
        if self.bane:
            yield kinds.KnownBane(self)
        if self.counters:
            yield kinds.Countermagic(self, self.counters)
        if self.mends:
            yield kinds.Mending(self) if self.mends == "always" else kinds.Regeneration(self)

    def _others(self) -> Iterator[Behaviour]:
        if self.fusion:
            yield kinds.Grapple(self, self.fusion)
        if self.spellbook:
            yield kinds.Spellbook(self, tuple(map(self._spells, self.spellbook)))
        if self.reactions:
            yield kinds.Reactions(self, self.reactions)
        if self.watchful:
            yield kinds.Watchful(self)
        if self.assault:
            yield kinds.Assaulting(self, self.assault)

    def _spells(self, keys: tuple[str, ...]) -> tuple[kinds.Assaulting, ...]:
        spells = (self.ruleset[Special][key] for key in keys)
        return tuple(kinds.Assaulting(spell, spell.assault) for spell in spells if spell.assault)


SpecialId = Annotated[str, id_of(Special, "special")]
