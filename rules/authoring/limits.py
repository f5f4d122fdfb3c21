"""What a player's module may hold. These bounds are on whatever is written, so a new field has them too."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.content.modules import HEADING, Address
from rules.content.schema import unknown

MOST_BYTES = 200_000
LONGEST_LINE = 4_000
# In one campaign.
MOST_MODULES = 8
MOST_SITES = 8
MOST_PARTS = 8
# In a section or any other table, and in a list.
MOST_ENTRIES, LONGEST_LIST = 500, 20
LONGEST_TEXT, LONGEST_LABEL, LONGEST_NAME, LONGEST_ID = 2_000, 160, 80, 60
DEEPEST = 14
# The rest are the game's own settings and tables.
SECTIONS = (
    "scenes",
    "dungeons",
    "overland",
    "monsters",
    "specials",
    "items",
    "conditions",
    "traps",
    "clocks",
    "tales",
    "fates",
    "parts",
    "henchfreaks",
    "place-names",
)
SITE_FIELDS = ("kind", "away", "scene", "name", "terrain", "haven", "order")
USUAL_RANGE = (0, 99)
# By a field's name, with its section or table before it where that matters.
RANGES = {
    **dict.fromkeys(("price", "resale", "gems", "number"), (0, 1000)),
    **dict.fromkeys(("fate", "counters", "save", "dazes"), (0, 6)),
    **dict.fromkeys(("traits.vitality", "traits.will"), (0, 10)),
    **dict.fromkeys(("hinders", "haven"), (0, 3)),
    **dict.fromkeys(("tally", "at_least", "under", "regard"), (-99, 99)),
    "gold": (-1000, 1000),
    "scenes.fate": (-6, 6),
    "specials.damage": (1, 20),
    "difficulty": (2, 6),
    "hands": (1, 2),
    "away": (1, 40),
    "date": (1, 120),
    "segments": (1, 100),
}
_NAMES = ("name", "names", "short", "title", "honour", "cause", "opens", "closes", "slot", "shows")
_IDS = ("id", "codeword")
_COUNTED = ("tally", "at_least", "under", "shows")
_ID = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{LONGEST_ID - 1}}}")
_BAD_ID = f"an id is up to {LONGEST_ID} small letters, digits and hyphens"
_NUMBER = re.compile(r"[-+]?(\.?\d[\d_.e+-]*|inf|infinity|nan)", re.IGNORECASE)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")

Excess = tuple[Address, str]


def walk(value: object, address: Address = ()) -> Iterator[tuple[Address, object]]:
    """Every value, each table and list before its contents. It goes one step past the depth allowed."""
    yield address, value
    if len(address) <= DEEPEST and isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(each, (*address, key))


def excesses(tables: Mapping[str, Any]) -> Iterator[Excess]:
    yield from _heading(tables.get("module"))
    for section, table in tables.items():
        if section != "module" and section not in SECTIONS:
            yield (section,), unknown("section for a module", section, SECTIONS)
        elif not isinstance(table, dict):
            yield (section,), f"this must be a table, such as [{section}.some-id]"
        else:
            yield from ((at, fault) for at, each in walk(table, (section,)) if (fault := _excess(at, each)))
            if section == "overland":
                yield from _sites(table)
            if section == "dungeons" and len(table) > MOST_SITES:
                yield (section,), f"a module can have at most {MOST_SITES} dungeons"
            if section == "parts" and len(table) > MOST_PARTS:
                yield (section,), f"a module can have at most {MOST_PARTS} parts"


def _heading(heading: object) -> Iterator[Excess]:
    if not (isinstance(heading, dict) and {"id", "title"} <= heading.keys()):
        yield ("module",), "a module begins with [module], which has an id and a title"
        return
    for key, value in heading.items():
        if key not in HEADING:
            yield ("module", key), unknown("field", key, HEADING)
        elif not isinstance(value, HEADING[key]):
            yield ("module", key), "should be text" if HEADING[key] is str else "should be true or false"


def _sites(overland: Mapping[str, Any]) -> Iterator[Excess]:
    sites = overland.get("sites")
    if overland.keys() != {"sites"} or not isinstance(sites, list) or len(sites) > MOST_SITES:
        yield ("overland",), f"a module can only add [[overland.sites]], up to {MOST_SITES} of them"
        return
    for at, site in enumerate(sites):
        address = ("overland", "sites", at)
        if not (isinstance(site, dict) and site.get("kind") == "landmark" and site.get("scene")):
            yield address, 'a site needs kind = "landmark" and a scene. A dungeon goes under [dungeons]'
        else:
            yield from (
                ((*address, key), unknown("field", key, SITE_FIELDS))
                for key in site
                if key not in SITE_FIELDS
            )


def _excess(address: Address, value: object) -> str:
    keys = [key for key in address if isinstance(key, str)]
    parent = keys[-2] if keys[1:] else ""
    field = parent if parent in _COUNTED and len(keys) > 3 else keys[-1]
    # An opinion goes by the code of an event, which has dots.
    key = keys[-1].replace(".", "-") if parent == "opinions" else keys[-1]
    if not _ID.fullmatch(key) and isinstance(address[-1], str):
        return _BAD_ID
    match value:
        case dict() if len(value) > MOST_ENTRIES:
            return f"can have at most {MOST_ENTRIES} entries"
        case list() if len(value) > LONGEST_LIST:
            return f"can have at most {LONGEST_LIST} entries"
        case dict() | list() | bool():
            return ""
        case int() | float():
            names = (f"{parent}.{field}", f"{keys[0]}.{field}", field)
            low, high = next((RANGES[name] for name in names if name in RANGES), USUAL_RANGE)
            return "" if low <= value <= high else f"must be from {low:,} to {high:,}"
        case str():
            return _wrong_text(field, value)
    return "a date or a time must go in quotes"


def _wrong_text(field: str, text: str) -> str:
    if field in _IDS:
        return "" if _ID.fullmatch(text) else _BAD_ID
    longest = LONGEST_NAME if field in _NAMES else LONGEST_LABEL if field == "label" else LONGEST_TEXT
    if len(text) > longest:
        return f"can have at most {longest:,} characters"
    if _UNPRINTABLE.search(text):
        return "holds a character that cannot be printed"
    if longest < LONGEST_TEXT and not (text.strip() and text.isprintable()):
        return "needs some words, on one line"
    # The game would read "500" as a number, which has not been through these limits.
    quoted = _NUMBER.fullmatch(text.strip()) and field not in (*_NAMES, "label", "text", "line")
    return "write a number without quotes" if quoted else ""
