"""TRANSITIONAL: the standard ruleset's scenes."""

from collections.abc import Mapping
from functools import cache

from rules.content.ruleset import STANDARD
from rules.story.scenes.schema import Scene


def scenes() -> Mapping[str, Scene]:
    return STANDARD[Scene]


@cache
def pool(where: str) -> tuple[Scene, ...]:
    return tuple(scene for scene in scenes().values() if scene.where == where)
