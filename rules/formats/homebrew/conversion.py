"""Converts an old-school monster to SCRAWL's numbers."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.combat.monsters import Monster
from rules.formats.homebrew.descriptions import resists_weapons, type_in
from rules.formats.homebrew.form import MonsterForm
from rules.formats.homebrew.monsters import FieldError, make_monster
from rules.formats.homebrew.morale import read_morale
from rules.formats.homebrew.text import MAX_TEXT, quoted

Armour = Literal["ascending", "descending"]

MAX_VITALITY = 9
# The highest ascending armour class at difficulty 3, 4 and 5.
_ARMOUR_STEPS = (11, 13, 16)

_DAMAGE = re.compile(
    r"(?i)(?<![\w-])(?:(\d{0,3})d(\d{1,3})|(\d{1,3})-(\d{1,3}))\b(?! (?:round|turn|minute|hour|day|week))"
)
# A bow's ranges and a roll to hit are neither damage nor further attacks.
_ASIDE = re.compile(r"(?i)\b(?:ranges?|rng|reach):? ?\d+(?:\W? ?[-/] ?\d+)*|\b1?d20(?: ?[-+] ?\d+| to hit)")
# After an armour class: only magic weapons, or only silver and magic ones, will do.
_WEAPON_MARK = re.compile(r"(?i)\( ?[ms] ?\)|[†‡]")
# The numbers in a list of attacks that do not count them.
_NOT_A_COUNT = re.compile(
    r"(?i)\([^()]*\)|\[[^\[\]]*\]"
    r"|\b\d{0,3}d\d+(?: ?[-+] ?\d+\b(?! ?[x×a-z]))?|(?<=[a-z] )\d+-\d+"
    r"|[-+]\d+|@ ?\d+|\b(?:DC|within|every|hit:) \d+|\b\d\d+(?:\W? ?/ ?\d\d+)+"
    r"|\b\d+ ?(?:['′’\"%]|/ ?day"
    r"|(?:ft|feet|foot|yds?|yards|m|rounds?|turns?|points?|levels?|damage|dmg|hp)\b)"
)


@dataclass(frozen=True)
class Conversion:
    form: MonsterForm
    monster: Monster
    # Set when the armour class could count either way. Until it is answered, it is taken as descending.
    question: str
    # How a lone armour class was taken, where that was known.
    armour: Armour | None = None
    # What the player might not expect.
    notes: tuple[str, ...] = ()


def convert(form: MonsterForm, armour: Armour | None = None) -> Conversion:
    """The monster, or a FieldError. `armour` says which way a lone armour class counts."""
    for field, text in vars(form).items():
        if len(text) > MAX_TEXT:
            raise FieldError(field, f"{quoted(text)} runs past {MAX_TEXT:,} characters. Shorten it.")
    ascending, question = _ascending(_dashed(form.armour_class), armour)
    resists = _WEAPON_MARK.search(form.armour_class) or resists_weapons(_dashed(form.special))
    resistance = ("weapon-resistance",) if resists else ()
    morale, notes = read_morale(form.morale)
    monster = make_monster(
        form.name,
        difficulty=3 + sum(ascending > step for step in _ARMOUR_STEPS),
        vitality=min(_hit_dice(_dashed(form.hit_dice)) + 1, MAX_VITALITY),
        specials=_blow(_dashed(form.attacks), _dashed(form.damage)) + resistance,
        types=(type_in(form.special),),
        morale=morale,
    )
    return Conversion(form, monster, question, armour, notes)


def _dashed(text: str) -> str:
    return re.sub("[–—−]", "-", text).strip()


def _ascending(text: str, armour: Armour | None) -> tuple[int, str]:
    if not (
        found := re.match(r"([-+]?\d{1,2})(?!\d|\.0*[1-9])(?: ?[\[(/] ?(-?\d{1,2}) ?(?:[\])]|$))?", text)
    ):
        raise FieldError(
            "armour_class", f"the armour class {quoted(text)} should be a number, such as 12 or 6 [13]."
        )
    first = int(found[1])
    low, high = sorted((first, int(found[2] or first)))
    if found[2] and ("[" in found[0] or low < 10 <= high):
        return 21 - low, ""
    if stated := re.search(r"(?i)\b(?:asc|desc)", text):
        armour = "ascending" if stated[0].lower() == "asc" else "descending"
    # At 10 both readings give difficulty 3; no descending class is higher, and no ascending one is below 2.
    if first >= 10 or armour == "ascending":
        return first, ""
    unsure = armour is None and first > 1
    return 21 - first, f"Is AC {first} descending (lower is tougher) or ascending?" if unsure else ""


def _hit_dice(text: str) -> int:
    """Whole dice only: 4+4 is 4, and half a die or a few hit points is none."""
    if re.match(r"(?i)[½¼<]|1/\d|0?[.,]\d|1d[2-4]\b|\(?(?:\d(?:-\d)? ?(?:hp|hit point)|hp:? ?\d\b)", text):
        return 0
    if not (found := re.match(r"\d{1,3}(?!\d)", text)):
        raise FieldError("hit_dice", f"the hit dice {quoted(text)} should be a number, such as 4, 1-1 or ½.")
    return int(found[0])


def _blow(attacks: str, damage: str) -> tuple[str, ...]:
    # An old-style range such as 2-12 is two dice, but 2-7 is a d6 plus one.
    attacks = _ASIDE.sub(" ", attacks)
    dice = [
        (int(count or 1), int(sides)) if sides else _range_as_dice(int(low), int(high))
        for count, sides, low, high in _DAMAGE.findall(f"{damage} {' '.join(_damage_in(attacks))}")
    ]
    dice += [(1, int(flat)) for flat in re.findall(r"^\d{1,3}$", damage)]
    if any(count > 1 or sides > 10 for count, sides in dice):
        return ("crushing-blows",)
    return ("heavy-blows",) if _most_attacks(attacks) > 1 or any(sides > 6 for _, sides in dice) else ()


def _damage_in(attacks: str) -> list[str]:
    return re.findall(r"\([^()]*\)|\b\d{0,3}d\d{1,3}(?=hp|\b)|(?<=[a-z] )\d-\d+", attacks)


def _range_as_dice(low: int, high: int) -> tuple[int, int]:
    return (low, high // low) if low > 1 and high % low == 0 else (1, high - low + 1)


def _most_attacks(attacks: str) -> int:
    """The best round's: "8 and 1, or 1" is nine."""
    counts = re.sub(r"(?i)\b([a-z]+)/\1\b", "2", _NOT_A_COUNT.sub(" ", attacks))
    rounds = re.split(r"(?i)\bor\b", counts)
    return max(sum(map(int, re.findall(r"(?<!\d)\d{1,3}(?!\d)", each))) for each in rounds)
