"""How much Markdown one page may lay out. An entry's cost is bounded, but a page can have many entries."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponse

# In marks. Fifty entries of the longest prose fit, or two that are nothing but marks.
A_PAGE = 50_000
_LETTERS_A_MARK = 50
# The parser stops to think at each of these, and runs over everything else.
_MARKS = re.compile(r"[\n!#$%&*+\-:<=>@\[\\\]^_`{|}~]")

_left: ContextVar[int | None] = ContextVar("marks_left", default=None)


def is_rationed() -> bool:
    return _left.get() is not None


def affords(text: str) -> bool:
    """Charges the page if so. Cached text pays too, so that a page looks the same every time."""
    if (left := _left.get()) is None:
        return True
    cost = len(text) // _LETTERS_A_MARK
    if cost <= left:
        cost += len(_MARKS.findall(text))
    if cost <= left:
        _left.set(left - cost)
    return cost <= left


@contextmanager
def allowing(marks: int | None) -> Iterator[None]:
    """None for no limit."""
    token = _left.set(marks)
    try:
        yield
    finally:
        _left.reset(token)


def ration_markdown(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def rationed(request: HttpRequest) -> HttpResponse:
        with allowing(A_PAGE):
            return get_response(request)

    return rationed
