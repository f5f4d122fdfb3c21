"""What every drawing shares: its frame, its glyphs, its tap targets and the styles that a download needs."""

import re
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.safestring import SafeString

from game.drawing.symbols import definitions

# A move's id and its label.
Offer = tuple[str, str]
Point = tuple[int, int]

# XML has no way to write these, so one in a name would make a download unreadable.
_UNWRITABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int, margin: int = 0) -> bool:
        return margin <= x - self.x < self.width - margin and margin <= y - self.y < self.height - margin

    def rect(self, style: str) -> str:
        return (
            f'<rect class="{style}" x="{self.x}" y="{self.y}" width="{self.width}" height="{self.height}"/>'
        )


@cache
def glyphs() -> SafeString:
    """The symbols that maps refer to. A page includes them once, outside anything that it hides or swaps."""
    return SafeString(f'<svg class="map-glyphs" aria-hidden="true">{definitions()}</svg>')


def svg(kind: str, label: str, frame: Box, body: str, standalone: bool) -> SafeString:
    x, y, width, height = frame
    head = f'<svg class="map {kind}" role="img" aria-label="{text(label)}" viewBox="{x} {y} {width} {height}"'
    head += f' width="{width}" height="{height}"'
    if kind == "map-near":
        # A narrow place shows less to east and west, at the same scale.
        head += ' preserveAspectRatio="xMidYMid slice"'
    if standalone:
        head += ' xmlns="http://www.w3.org/2000/svg"'
        body = f"<title>{text(label)}</title><style>{_styles()}</style>{definitions()}{body}"
    return SafeString(f"{head}>{body}</svg>")


def text(words: str) -> str:
    return escape(_UNWRITABLE.sub(" ", words))


def use(symbol: str, x: int, y: int) -> str:
    return f'<use href="#m-{symbol}" x="{x}" y="{y}"/>'


def stroke(style: str, path: str) -> str:
    return f'<path class="{style}" d="{path}"/>' if path else ""


def target(offer: Offer, shape: str) -> str:
    move, label = offer
    return f'<g data-move="{text(move)}"><title>{text(label)}</title>{shape}</g>'


@cache
def _styles() -> str:
    """The daylight styles with their colours written out, since drawing programs do not read var()."""
    folder = Path(settings.STATICFILES_DIRS[0]) / "css"
    base, maps = (
        (folder / name).read_text(encoding="utf-8").partition("@media")[0]
        for name in ("base.css", "maps.css")
    )
    tokens = dict(re.findall(r"(--[\w-]+): ([^;]+);", base + maps))
    rules = re.sub(r"/\*.*?\*/|:root \{.*?\}", "", maps, flags=re.DOTALL)
    return escape(re.sub(r"var\((--[\w-]+)\)", lambda token: tokens[token[1]], rules), quote=False)
