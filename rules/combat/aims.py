"""Aims: what a fight may be about, other than killing everybody."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.combat.behaviours import SavingThrow, Schedule
from rules.combat.monsters import Band
from rules.content.schema import Definition
from rules.hero.classes import CreatureType

Words = Annotated[str, Field(max_length=300)]


class Scenery(Definition):
    """Something that a place brings to a fight."""

    name: Words
    text: Words
    # Terrains and dungeon themes.
    where: Annotated[tuple[Words, ...], Field(max_length=50)]


class Aim(Scenery):
    """runner: the last foe gets away after `rounds`.  hold: they all leave after `rounds`.
    leader: the rest leave when the first falls.  task: they all leave once `test` is passed `passes` times.
    """

    section, prefix = "aims", "aim"

    kind: Literal["runner", "hold", "leader", "task"]
    # Of the foe that it is about. Empty for any.
    types: tuple[CreatureType, ...] = ()
    rounds: Annotated[int, Field(ge=1, le=10)] = 3
    test: SavingThrow | None = None
    passes: Annotated[int, Field(ge=1, le=5)] = 2
    # What is seen as a foe leaves. It may name {foe.the}.
    leaves: Words

    @model_validator(mode="after")
    def _task_has_test(self) -> Self:
        if (self.kind == "task") != bool(self.test):
            raise ValueError("a task needs a test, and no other aim has one")
        return self

    @property
    def schedules(self) -> tuple[Schedule, ...]:
        return (Schedule(self.rounds, until=self.rounds),) if self.kind in ("runner", "hold") else ()

    def suits(self, monsters: Band) -> bool:
        if self.kind in ("runner", "leader") and len(monsters) < 2:
            return False
        return not self.types or monsters[-1 if self.kind == "runner" else 0].is_any(self.types)
