"""The numbers in front of a table's entries, and the dice named above them."""

import re
from contextlib import suppress

from rules.story.oracle.dice import DiceError, DiceFormula, leading_dice

Span = tuple[int, int]

# Stands for the far end of "12+" or "2 or less" until the table's dice are known.
OPEN = 10**6

_DASH = r" ?(?:--??|[‐‑‒–—−]|to|\.\.) ?"
_RANGE = rf"(-?\d{{1,5}})(?:{_DASH}([-+]?\d{{1,5}}))?"
_CELL = re.compile(
    rf"[(\[#']?([<≤>≥]=? ?)?{_RANGE}(?:\.0+)?(?: ?%)?(\+| (?:or|and) (?:more|higher|above|up|over))?"
    r"([-–−]| (?:or|and) (?:less|lower|below|under))?[.):\]]?[*†‡]{0,3}"
)
_SEVERAL = re.compile(r"\d\d?(?:(?:, ?| or | ?& ?|/)\d\d?){1,9}")
_DIGITS = re.compile(rf"(\d)(?:{_DASH}(\d))? ?; ?(\d)(?:{_DASH}(\d))?")
# "1 - 2 rats" is read as a range, but "3 - 2 rats" and "1 - 2d6 rats" are not.
_LEADING = re.compile(
    rf"[(\[]?(?P<span>[≤≥]?-?\d{{1,5}}(?:{_DASH}[-+]?\d{{1,5}})?(?:[+%]| or (?:more|higher|less|lower)\b)?)"
    r"(?:(?P<mark>[.)\]](?!\d)|:(?!\d\d)| ?[-–—=|](?= |[^\W\d])) ?| )(?P<text>.+)"
)
_LEADING_COMPOUND = re.compile(
    rf"(?P<span>\d\d?(?:, ?\d\d?){{1,9}}|{_DIGITS.pattern})(?:[.:)]| [-–—])? +(?P<text>[^\t|,; ][^\t|]*)"
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d?|\d{{1,4}}([/.-])\d\d?\1\d{{2,4}}")
_DICE_FIRST = re.compile(r"(?i)(?:roll(?: on| an?|:)? |dice: ?|(?=[(\[]*\d{0,3}d[\d%f]))(?P<dice>.*)")
_DICE_LAST = re.compile(r"(?i)(?P<name>.*?)[(\[](?:roll )?(?P<dice>\d{0,3}d[^()\[\]]*)[)\]]:?")
_DICE_BARE = re.compile(r"(?i)(?P<name>.{0,80}?)[\s:–—-]{0,3}(?<![\w+])(?P<dice>(?:\d+ d |\d*d)[\d%f].*)")


def spans_in(cell: str) -> list[Span]:
    """The numbers that a cell covers; none if it is not a roll. "3-4;1-2" is 31-32 and 41-42."""
    if digits := _DIGITS.fullmatch(cell):
        first, last, low, high = digits.groups()
        tens = range(int(first) * 10, int(last or first) * 10 + 1, 10)
        return [(ten + int(low), ten + int(high or low)) for ten in tens]
    if _SEVERAL.fullmatch(cell) and not DATE.fullmatch(cell):
        return [(number, number) for number in map(_number, re.findall(r"\d+", cell))]
    if not (found := _CELL.fullmatch(cell.replace("−", "-"))):
        return []
    sign, low, high, or_more, or_less = (part.strip() for part in found.groups(""))
    under, over = sign.startswith(("<", "≤")), sign.startswith((">", "≥"))
    # The second dash of "1--3" is no minus sign, but that of "-4--3" is.
    end = _number((high if low[0] == "-" else high.lstrip("-")) or low) - (sign == "<") + (sign == ">")
    start = int(low) if high else end
    if end == 0 < start <= 10:
        end = 10
    return [(-OPEN if under or or_less else start, OPEN if over or or_more else end)]


def split_number(text: str) -> tuple[str, str, bool] | None:
    """A list line's roll, its entry, and whether the roll is more than a bare number."""
    if not (found := _LEADING.fullmatch(text)):
        return None
    span, entry = found["span"], found["text"]
    first, spaced, rest = span.partition(" ")
    if spaced and any(low > high for low, high in spans_in(span)):
        return first, f"{rest.lstrip('-–— ')} {entry}", True
    return span, entry, bool(found["mark"]) or not span.rstrip("%").isdigit()


def split_compound(text: str) -> tuple[str, str, bool] | None:
    """As `split_number`, for a roll that holds a separator: "1, 2 Rain" or "1;1-6 Rain"."""
    found = _LEADING_COMPOUND.fullmatch(text)
    return (found["span"], found["text"], True) if found else None


def dice_title(text: str, is_heading: bool = False) -> tuple[DiceFormula, str] | None:
    """The dice and name in "d12 Weather", "Weather (2d6)", "dice: 1d6;1d6" or the heading "Weather 2d6"."""
    patterns = (_DICE_FIRST, _DICE_LAST, _DICE_BARE) if is_heading else (_DICE_FIRST, _DICE_LAST)
    for found in filter(None, (pattern.fullmatch(text) for pattern in patterns)):
        with suppress(DiceError):
            dice, rest = leading_dice(found["dice"])
            if dice and not rest:
                return dice, found.groupdict().get("name", "").strip(" :,;|")
            if dice and found.re is _DICE_FIRST and (gap := re.match(r"(?:[\s:,;|–—-]|\.(?!\.))+", rest)):
                return dice, rest[gap.end() :].strip(" :,;|")
    return None


def _number(digits: str) -> int:
    """On percentile dice, 00 is 100."""
    return 10 ** len(digits) if digits.startswith("00") and int(digits) == 0 else int(digits)
