"""Finding content by a name that somebody typed."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


def slug(name: str) -> str:
    return "-".join(name.lower().replace("'", "").replace("_", " ").split())


class UnknownName(LookupError):
    pass


def named(name: str, known: Mapping[str, T], what: str) -> T:
    """An entry by the name that somebody typed, in any letter case."""
    key = slug(name)
    if key in known:
        return known[key]
    nearest = get_close_matches(key, known, n=1, cutoff=0)[0]
    raise UnknownName(f"There is no {what} called {name!r}. Did you mean {nearest.replace('-', ' ')!r}?")
