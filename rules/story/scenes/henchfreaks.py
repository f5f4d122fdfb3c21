"""Hired help, rolled on tables that a module provides."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field, ValidationError, model_validator

from rules.combat.monsters import Monster, MonsterId
from rules.combat.specials import SpecialId
from rules.combat.worth import appraised
from rules.content.ruleset import Ruleset
from rules.content.schema import Content, faults_in
from rules.engine.records import Name
from rules.engine.referee import Referee
from rules.engine.words import slug

Damage = Literal["light", "middling", "heavy"]


class Act(Content):
    """What a henchfreak does in the ring, and so what they bring to a fight."""

    name: Name
    weapons: Mapping[Damage, str]
    beast: MonsterId | None = None
    # The act's ability modifier, as one of these three.
    specials: tuple[SpecialId, ...] = ()
    vitality: Annotated[int, Field(ge=0, le=10)] = 0
    morale: Annotated[int, Field(ge=0, le=2)] = 0

    @model_validator(mode="after")
    def _can_step_up(self) -> Self:
        if not slug(self.name):
            raise ValueError("name: it needs a letter or a digit")
        if len(self.weapons) < len(get_args(Damage)):
            raise ValueError("weapons: it needs a light, a middling and a heavy one")
        return self


class Henchfreaks(Content):
    """For the fights in this module's scenes. What it leaves out is as at the circus."""

    section: ClassVar[str] = "henchfreaks"

    acts: Annotated[tuple[Act, ...], Field(min_length=1)]
    difficulty: Annotated[tuple[Annotated[int, Field(ge=2, le=6)], ...], Field(min_length=1)]
    vitality: Annotated[tuple[Annotated[int, Field(ge=1, le=20)], ...], Field(min_length=1)]
    damage: Annotated[tuple[Damage, ...], Field(min_length=1)]
    morale: Annotated[int, Field(ge=2, le=10)] = 7


@dataclass(frozen=True)
class Troupes:
    """The tables of each module that has any, by its id. The first serve those that have none."""

    section: ClassVar[str] = Henchfreaks.section

    tables: Mapping[str, Henchfreaks]

    @classmethod
    def load(cls, ruleset: Ruleset) -> Self:
        tables: dict[str, Henchfreaks] = {}
        usual = next((source.table for source in ruleset.sources(cls.section)), {})
        for module in ruleset.modules:
            for file, table in module.sources(cls.section):
                try:
                    tables[module.id] = Henchfreaks.model_validate({**usual, **table}, context=ruleset)
                except ValidationError as error:
                    ruleset.complain(*faults_in(error, Henchfreaks, file, (cls.section,)))
        return cls(tables)

    def of(self, module: str) -> Henchfreaks:
        return self.tables.get(module) or next(iter(self.tables.values()))


def roll_henchfreaks(ref: Referee, ruleset: Ruleset, many: int, module: str = "") -> Iterator[Monster]:
    if not many:
        return
    tables = ruleset.one(Troupes).of(module)
    if not ref.attended:
        # The worst band is all of one act and heavily armed, so a forecast need not try every mixture.
        worst = ref.pick("henchfreak", tables.acts, may_harm=True)
        heaviest = max(tables.damage, key=get_args(Damage).index)
        tables = tables.model_copy(update={"acts": (worst,), "damage": (heaviest,)})
    for _ in range(many):
        act, damage = ref.pick("henchfreak", tables.acts), ref.pick("henchfreak's damage", tables.damage)
        specials = ("heavy-blows", *act.specials) if damage == "heavy" else act.specials
        fields = {
            "id": f"henchfreak-{slug(act.name)}",
            "name": act.name,
            "difficulty": ref.pick("henchfreak's armour", tables.difficulty),
            "vitality": ref.pick("henchfreak's hit dice", tables.vitality) + act.vitality,
            "specials": tuple(dict.fromkeys(specials)),
            "types": ("humanoid",),
            "morale": tables.morale + act.morale,
            "experience": 0,
        }
        freak = Monster.model_validate(fields, context=ruleset)
        ref.tell("henchfreak.steps-up", foe=freak, weapon=act.weapons[damage])
        yield appraised(freak) if ref.attended else freak
        if act.beast:
            beast, obeys = ruleset[Monster][act.beast], ref.one_in(2, "the beast obeys")
            ref.tell("henchfreak.beast-obeys" if obeys else "henchfreak.beast-yawns", foe=beast)
            if obeys:
                yield beast
