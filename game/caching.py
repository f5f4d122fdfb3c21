"""A cache for users' text, where a count of entries would say nothing about memory."""

import sys
from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")

MEGABYTE = 2**20
# What an entry costs besides its text: its key, and its place in the table.
_OVERHEAD = 200


def cache_up_to(most_bytes: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Weighs arguments and results as the text of their `repr`, and starts afresh when full."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        held = 0

        # Only a miss runs this, so a hit is as quick as the standard library's.
        @cache
        @wraps(function)
        def cached(*args: P.args, **kwargs: P.kwargs) -> R:
            nonlocal held
            result = function(*args, **kwargs)
            weight = sys.getsizeof(repr((args, kwargs, result))) + _OVERHEAD
            held += weight
            if held > most_bytes:
                cached.cache_clear()
                held = weight
            return result

        return cast("Callable[P, R]", cached)

    return decorate
