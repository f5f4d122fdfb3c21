"""Hired help, rolled on tables that a module provides."""

from collections.abc import Iterator, Mapping
from typing import Literal, get_args

from rules.combat.monsters import Monster, MonsterId
from rules.combat.specials import SpecialId
from rules.combat.worth import appraised
from rules.content.ruleset import Ruleset
from rules.content.schema import Content, Settings
from rules.engine.referee import Referee
from rules.engine.words import slug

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


class Henchfreaks(Settings):
    section = "henchfreaks"

    acts: tuple[Act, ...] = ()
    difficulty: tuple[int, ...] = ()
    vitality: tuple[int, ...] = ()
    damage: tuple[Damage, ...] = ()
    morale: int = 7

    @property
    def complete(self) -> bool:
        return all((self.acts, self.difficulty, self.vitality, self.damage))


def roll_henchfreaks(ref: Referee, ruleset: Ruleset, many: int) -> Iterator[Monster]:
    tables = ruleset.one(Henchfreaks)
    if many and not ref.attended:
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
