"""Adding modules to the standard ruleset, and checking the whole."""

from collections.abc import Iterator
from functools import lru_cache

import rules.play

# Between them, these define every kind of content and activity.
import rules.story.book.weights
import rules.story.oracle.sparks
import rules.world.generation  # noqa: F401
from rules.content.modules import ContentError, read_module
from rules.content.ruleset import STANDARD, Ruleset
from rules.content.schema import Content, Definition, Settings, unknown
from rules.story.scenes.henchfreaks import Troupes
from rules.text.phrases import Phrasebook

# Rulesets held in memory at once, at about 13 MB each.
MOST_KEPT = 16


@lru_cache(maxsize=MOST_KEPT)
def ruleset_with(*modules: str) -> Ruleset:
    """From the text of each module. Raises ContentError, naming the first mistake."""
    if not modules:
        return STANDARD
    return checked(Ruleset([*STANDARD.modules, *map(read_module, modules)]))


def own_modules(ruleset: Ruleset) -> tuple[str, ...]:
    """What `ruleset_with` would need to make it again."""
    return tuple(module.text for module in ruleset.added)


def checked(ruleset: Ruleset) -> Ruleset:
    """Load every section now, so that no mistake waits to be found in play."""
    catalogues = definitions()
    singles: list[type[Settings | Phrasebook | Troupes]] = [Phrasebook, Troupes]
    singles += [kind for kind in _kinds(Content) if issubclass(kind, Settings)]
    sections = {kind.section for kind in catalogues} | {kind.section for kind in singles}
    for module in ruleset.modules:
        for section in sorted(module.sections - sections):
            raise ContentError(f"{module.id}: {unknown('section', section, sections)}")
    for catalogue in catalogues:
        ruleset[catalogue]
    for single in singles:
        ruleset.one(single)
    return ruleset


def definitions() -> list[type[Definition]]:
    return [kind for kind in _kinds(Content) if issubclass(kind, Definition)]


def _kinds(base: type[Content]) -> Iterator[type[Content]]:
    for kind in base.__subclasses__():
        if "section" in vars(kind):
            yield kind
        yield from _kinds(kind)
