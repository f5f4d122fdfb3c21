"""Parts and place names join what the game has already, so they are checked against it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from rules.authoring.limits import LONGEST_NAME
from rules.content.modules import Fault, Module
from rules.content.ruleset import STANDARD, Ruleset
from rules.content.schema import faults_in, unknown
from rules.hero.traits import ConditionKind
from rules.story.cast import roster, words
from rules.story.cast.parts import Part
from rules.world.names import PlaceNames

_BLANK = re.compile(r"\{(\w+)\}")
# It leaves room for what is added to a name that is taken.
_LONGEST_PLACE = LONGEST_NAME - 20


def wrong_parts(ruleset: Ruleset, module: Module) -> Iterator[Fault]:
    # A companion is known by the condition that they lend, so no two can share one.
    unlent = set(module.keys(ConditionKind.section))
    for part in (ruleset[Part][key] for key in module.keys(Part.section)):
        address = (part.section, part.id)
        if part.id in roster.GROUPS:
            yield Fault("", address, "this id is already taken")
        if (part.sort == "companion") != bool(part.lends):
            yield Fault("", address, "a part has `lends` exactly when it is a companion")
        elif part.lends and part.lends not in unlent:
            yield Fault(
                "", (*address, "lends"), "it must be one of this module's conditions, lent by nobody else"
            )
        unlent.discard(part.lends or "")
        said = " ".join([part.fond, part.cold, *(line for lines in part.opinions.values() for line in lines)])
        for blank in sorted(set(_BLANK.findall(said.lower())) - words.BLANKS):
            yield Fault("", address, unknown("blank", blank, words.BLANKS))


def wrong_place_names(tables: Mapping[str, Any]) -> Iterator[Fault]:
    """A module names only its own sites, so a seed makes the same world with it as without."""
    section, usual = PlaceNames.section, STANDARD.one(PlaceNames)
    if section not in tables:
        return
    own = {"words": {}, "patterns": {}, **tables[section]}
    known = {**usual.words, **own["words"]} if isinstance(own["words"], dict) else own["words"]
    try:
        names = PlaceNames.model_validate(own | {"words": known})
    except ValidationError as error:
        yield from faults_in(error, PlaceNames, "", (section,))
        return
    for key in (key for key in own["words"] if key in usual.words):
        yield Fault("", (section, "words", key), "this id is already taken")
    sites = [str(site["scene"]) for site in tables.get("overland", {}).get("sites", ())]
    longest = {key: max(listed, key=len, default="") for key, listed in names.words.items()}
    for key, patterns in names.patterns.items():
        address = (section, "patterns", key)
        made = [_BLANK.sub(lambda blank: longest[blank[1]], each[:LONGEST_NAME]) for each in patterns]
        pieces = [*patterns, *(word for key in own["words"] for word in names.words[key])]
        if key in usual.patterns:
            yield Fault("", address, "this id is already taken")
        elif key not in sites:
            yield Fault("", address, unknown("site of this module with a scene", key, sites))
        elif not (patterns and all(each.strip() and each.isprintable() for each in pieces)):
            yield Fault("", address, "each pattern and word needs some letters, on one line")
        elif max(map(len, [*made, *patterns])) > _LONGEST_PLACE:
            yield Fault("", address, f"a name can come to at most {_LONGEST_PLACE} characters")
