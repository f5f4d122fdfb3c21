"""One of the game's own tales or adventures as a single file, with ids of its own, for a writer to change."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from rules.authoring import limits, paths
from rules.combat.monsters import StatBlock
from rules.content.modules import Module
from rules.content.ruleset import STANDARD
from rules.engine.words import slug
from rules.rulesets import definitions
from rules.story.scenes.schema import Scene

# A monster is known by its name, so that takes this word too.
MARK = "Other"
_HEADING = re.compile(r"(\[\[?)([\w-]+)(.*)")
_KEY_OR_TEXT = re.compile(r'([\w-]+)(?= = )|"((?:[^"\\]|\\.)*)"|#.*')
# What these hold is never one of a module's own ids, though it may be spelt like one.
_OF_THE_GAME = ("spell", "emblem", "icon", "ability", "where", "terrain", "types", "kind", "energy", "short")


def originals() -> Mapping[str, Module]:
    return {module.id: module for module in STANDARD.modules[1:]}


@cache
def copy_of(key: str) -> str:
    """The text is rewritten where it stands, which keeps its comments and layout."""
    module = originals()[key]
    counted = set(_tallies_and_codewords(module))
    ids = counted | set(_ids(module))
    pieces = [f'[module]\nid = "{_marked(key)}"\ntitle = "{module.title} (a copy)"\n']
    for section in sorted(module.sections, key=limits.SECTIONS.index):
        pieces += (
            "\n".join(_rows(section, file.read_text("utf-8"), ids, counted)) for file in module.files(section)
        )
    return "\n".join(pieces)


def _marked(key: str) -> str:
    return f"{slug(MARK)}-{key}"


def _ids(module: Module) -> Iterator[str]:
    for kind in definitions():
        yield from module.keys(kind.section)
    for key in module.keys(StatBlock.section):
        yield from map(slug, STANDARD[StatBlock][key].names)
    # A fate is told for the first entry that names a person, so the copy needs people of its own.
    yield from (fate["person"] for source in module.sources("fates") for fate in source.table.values())


def _tallies_and_codewords(module: Module) -> Iterator[str]:
    """Those that only this module gives, so that playing the copy leaves the original where it was."""
    own = paths.scenes_of(STANDARD, module)
    given: dict[bool, set[str]] = {True: set(), False: set()}
    for key, scene in STANDARD[Scene].items():
        given[key in own].update(
            link.name for link in scene.provides() if link.sort in ("codeword", "tally or clock")
        )
    yield from given[True] - given[False]
    yield from module.keys("clocks")


def _rows(section: str, text: str, ids: Collection[str], counted: Collection[str]) -> Iterator[str]:
    field, headed, opened = "", False, False

    def renamed(found: re.Match[str]) -> str:
        nonlocal field
        key, words = found.groups()
        if key:
            field = key
            entry = found.start() == 0 and (not headed or section == "place-names")
            return _marked(key) if key in counted or (entry and key in ids) else key
        if words and section == StatBlock.section and field == "names":
            return f'"{MARK} {words}"'
        return f'"{_marked(words)}"' if words in ids and field not in _OF_THE_GAME else found[0]

    for row in text.split("\n"):
        if heading := _HEADING.fullmatch(row):
            headed, (brackets, key, rest) = True, heading.groups()
            yield f"{brackets}{section}.{_marked(key) if key in ids else key}{rest}"
            continue
        if not (headed or opened) and row and not row.startswith("#"):
            opened = True
            yield f"[{section}]"
        yield _KEY_OR_TEXT.sub(renamed, row)
