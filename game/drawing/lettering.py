"""Writes names on a map wherever they are clear of the symbols and of each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from game.caching import MEGABYTE, cache_up_to
from game.drawing.sheet import Box, Point, text

# By class: the font size that maps.css gives it, and any more room that its letters need.
_HANDS = {
    "m-place": (14, 1.0),
    "m-town": (15, 1.12),
    "m-region": (12, 1.2),
    "m-danger": (11, 1.0),
    "m-threat": (14, 1.12),
}
_BOLD = 1.15
_LONGEST_LINE = 16
_SYMBOL = 15
# Ink is recorded on ruled lines this far apart.
_RULING = 3
# Widths over heights, in the steps by which maps.css hides names. The first of each is as far as a page goes.
_NARROW_SHAPES, _WIDE_SHAPES = (0.85, 1.0, 1.2, 1.4, 1.6, 2.0, 2.4, 3.0), (4.0, 3.0, 2.4, 2.0, 1.8)


class Label(NamedTuple):
    at: Point
    words: str
    style: str


class _Reach(NamedTuple):
    """How many steps a label goes towards the frame's sides, and towards its top or bottom."""

    side: int = 0
    end: int = 0

    @property
    def classes(self) -> str:
        return "".join(f" m-{edge}-{steps}" for edge, steps in self._asdict().items() if steps)

    @property
    def often_hidden(self) -> int:
        """On a phone, on a laptop, or both."""
        return (self.side > 2) + (self.end > 3)


@cache_up_to(4 * MEGABYTE)
def letter(labels: tuple[Label, ...], symbols: tuple[Point, ...], frame: Box, trimmed: bool) -> str:
    """Earlier labels get the better places, and one with no place is left out.

    In a frame that the page has `trimmed` to fit, they keep away from the edges if they can.
    """
    page, written = _Page(frame), []
    for x, y in symbols:
        page.ink(Box(x - _SYMBOL, y - _SYMBOL, 2 * _SYMBOL, 2 * _SYMBOL))
    for label in labels:
        places = [
            (_reach(box, frame) if trimmed else _Reach(), box, lines) for box, lines in _places(label, frame)
        ]
        for reach, box, lines in sorted(places, key=lambda place: place[0].often_hidden):
            if page.is_clear(box):
                page.ink(box)
                style = label.style + reach.classes
                written.append(write(style, lines, box.x + box.width // 2, box.y, _HANDS[label.style][0]))
                break
    return "".join(written)


def write(style: str, lines: Sequence[str], x: int, top: int, size: int) -> str:
    return "".join(
        f'<text class="{style}" x="{x}" y="{top + size * (row + 1) - size // 5}">{text(line)}</text>'
        for row, line in enumerate(lines)
    )


def write_if_whole(style: str, lines: Sequence[str], x: int, top: int, size: int, frame: Box) -> str:
    """For a frame that a page shows all of, and a wide page more to either side. No name is shown cut."""
    width = max((breadth(line, size) for line in lines), default=0)
    box = Box(x - width // 2, top, width, size * len(lines))
    if box.y < frame.y or box.y + box.height > frame.y + frame.height:
        return ""
    if box.x < frame.x or box.x + box.width > frame.x + frame.width:
        style += _Reach(side=_reach(box, frame).side).classes
    return write(style, lines, x, top, size)


def caption(style: str, words: str, at: Point, size: int, room: int) -> str:
    """One bold line, made smaller if that is what it takes to fit."""
    scale = min(1, room / breadth(words, size * _BOLD))
    place = f"translate({at[0]} {at[1]}) scale({scale:.3f})"
    return f'<text class="{style}" transform="{place}">{text(words)}</text>'


def breadth(line: str, size: float) -> int:
    """A generous guess, as the reader's font is unknown."""
    return int(size * sum(map(_ems, line))) + 6


def _ems(character: str) -> float:
    if character in "MWmw" or east_asian_width(character) in "WF":
        return 0.85 if character.isascii() else 1.2
    return 0.3 if character in " iljtfr'.," else 0.7 if character.isupper() else 0.5


def _reach(box: Box, frame: Box) -> _Reach:
    x, y = frame.x + frame.width / 2, frame.y + frame.height / 2
    # The narrowest and the widest shapes that show all of it.
    narrowest = 2 * max(x - box.x, box.x + box.width - x) / frame.height
    widest = frame.width / (2 * max(y - box.y, box.y + box.height - y))
    sides = sum(narrowest > shape for shape in _NARROW_SHAPES)
    ends = sum(widest < shape for shape in _WIDE_SHAPES)
    return _Reach(sides, ends)


def _places(label: Label, frame: Box) -> Iterator[tuple[Box, Sequence[str]]]:
    x, y = label.at
    for lines, width, height in _settings(label.words, label.style):
        left = max(frame.x + 2, min(x - width // 2, frame.x + frame.width - width - 2))
        level, gap = y - height // 2, _SYMBOL + _RULING
        beside = ((left, y + gap), (left, y - gap - height), (x + gap, level), (x - gap - width, level))
        for corner in ((left, level), *beside):
            yield Box(*corner, width, height), lines


@lru_cache(4096)
def _settings(words: str, style: str) -> Iterable[tuple[Sequence[str], int, int]]:
    """The words on as few lines as look well, then on narrower ones, each with its width and height."""
    size, spacing = _HANDS[style]
    words = words.upper() if style == "m-region" else words
    ways = (
        wrap(words, _LONGEST_LINE, max_lines=3, placeholder="…"),
        wrap(words, 10, break_long_words=False, max_lines=3, placeholder="…"),
    )
    return [
        (way, max(breadth(line, size * spacing) for line in way), size * len(way) + 2) for way in ways if way
    ]


class _Page:
    """Each ruled line is a number whose bits are the inked units along it."""

    def __init__(self, frame: Box) -> None:
        self._frame = frame
        self._lines: dict[int, int] = defaultdict(int)

    def is_clear(self, box: Box) -> bool:
        if not (self._frame.holds(box.x, box.y) and self._frame.holds(box.x + box.width, box.y + box.height)):
            return False
        bits, lines = self._cover(box)
        return not any(self._lines[line] & bits for line in lines)

    def ink(self, box: Box) -> None:
        bits, lines = self._cover(box)
        for line in lines:
            self._lines[line] |= bits

    def _cover(self, box: Box) -> tuple[int, range]:
        bits = ((1 << box.width) - 1) << max(0, box.x - self._frame.x)
        return bits, range(box.y // _RULING, (box.y + box.height) // _RULING + 1)
