"""Gives an AC and HD to the monsters of Cairn and its kin, which have hit protection and armour instead."""

import re

NOTE = (
    "Cairn's monsters have no AC and HD. Here, Armor 0 to 3 counts as AC 10, 12, 14 and 17, "
    "and every 3 HP as a hit die."
)
# One for each of the four difficulties.
_ARMOUR_CLASSES = (10, 12, 14, 17)
_POINTS_A_DIE = 3

_SCORE = r"(?:HP|Armou?r|STR|DEX|WIL|CHA)"
_PAIR = re.compile(rf"(\d{{1,3}}) ?({_SCORE})\b|({_SCORE}):? ?(\d{{1,3}})\b", re.IGNORECASE)
_LINE = re.compile(
    rf"(?i)(?P<name>[^\W\d][^:.(]{{0,60}}?(?:[:.] | \(| [-–—] ))?(?P<scores>(?:(?:{_PAIR.pattern})[,;.]? ?)+)"
    r"(?P<rest>.*)"
)
_OLD_SCHOOL = re.compile(r"(?i)\b(?:AC|HD|armou?r class|hit dice)\b")


def cairn_fields(text: str) -> tuple[str, dict[str, str]] | None:
    """The name and old-school fields of "Troll: 7 HP, 1 Armor, 14 STR, hook (d8)"."""
    if not (found := _LINE.fullmatch(text)) or _OLD_SCHOOL.search(text):
        return None
    pairs = _PAIR.findall(found["scores"])
    scores = {(after or before)[:3].lower(): int(first or last) for first, after, before, last in pairs}
    armed = re.match(r"(?i)\d+ ?HP, ", found["scores"]) and re.search(r"\(d\d", found["rest"])
    if "hp" not in scores or not (armed or len(scores) > 1):
        return None
    return found["name"] or "", {
        "cairn": "",
        "armour_class": str(_ARMOUR_CLASSES[min(scores.get("arm", 0), 3)]),
        "hit_dice": str(max(scores["hp"] // _POINTS_A_DIE, 1)),
        "hit_points": str(scores["hp"]),
        # "d6+d6" is two weapons at once.
        "attacks": re.sub(r"(\(d\d+) ?\+ ?d\d+([^()]*\))", r"\1\2 ×2", found["rest"]),
    }
