"""The circus's random henchfreak generator."""

from collections.abc import Iterator, Mapping
from typing import Literal

from rules.combat.monsters import MONSTERS, Monster, MonsterId
from rules.combat.specials import SpecialId
from rules.combat.worth import appraised
from rules.content.ruleset import STANDARD
from rules.content.schema import Content, Settings
from rules.engine.referee import Referee
from rules.engine.words import slug
from rules.text.mentions import sentence

Damage = Literal["light", "middling", "heavy"]


class Act(Content):
    """What a henchfreak does in the ring, and so what they bring to a fight."""

    name: str
    weapons: Mapping[Damage, str]
    beast: MonsterId | None = None
    # The act's ability modifier, as one of these three.
    specials: tuple[SpecialId, ...] = ()
    vitality: int = 0
    morale: int = 0


class Tables(Settings):
    section = "henchfreaks"

    acts: tuple[Act, ...]
    difficulty: tuple[int, ...]
    vitality: tuple[int, ...]
    damage: tuple[Damage, ...]
    morale: int


TABLES = STANDARD.one(Tables)


def roll_henchfreaks(ref: Referee, many: int) -> Iterator[Monster]:
    for _ in range(many):
        act, damage = ref.pick("henchfreak", TABLES.acts), ref.pick("henchfreak's damage", TABLES.damage)
        freak = Monster(
            id=f"henchfreak-{slug(act.name)}",
            name=act.name,
            difficulty=ref.pick("henchfreak's armour", TABLES.difficulty),
            vitality=ref.pick("henchfreak's hit dice", TABLES.vitality) + act.vitality,
            specials=tuple(dict.fromkeys((*["heavy-blows"] * (damage == "heavy"), *act.specials))),
            types=("humanoid",),
            morale=TABLES.morale + act.morale,
            experience=0,
        )
        ref.tell(f"{sentence(freak.one)} steps up, with {act.weapons[damage]}.")
        yield appraised(freak)
        if act.beast:
            beast, obeys = MONSTERS[act.beast], ref.one_in(2, "the beast obeys")
            ref.tell(f"{sentence(beast.one)} is told to kill, and {'gets up' if obeys else 'yawns'}.")
            if obeys:
                yield beast
