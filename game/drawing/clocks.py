"""A clock's face."""

from functools import lru_cache
from math import cos, sin, tau

from django.utils.safestring import SafeString

_RADIUS = 20


@lru_cache(256)
def clock_face(filled: int, segments: int) -> SafeString:
    """Decoration: the figures are always written beside it. It fills clockwise from the top."""
    wedges = "".join(
        f'<path class="{"on" if at < filled else "off"}" d="{_wedge(at, segments)}"/>'
        for at in range(segments)
    )
    return SafeString(f'<svg viewBox="-22 -22 44 44" aria-hidden="true" class="clock-face">{wedges}</svg>')


def _wedge(at: int, segments: int) -> str:
    """Its rim is two arcs, since one cannot go all the way round."""
    start, middle, end = (_rim((at + part) / segments) for part in (0, 0.5, 1))
    arc = f"A{_RADIUS} {_RADIUS} 0 0 1"
    return f"M0 0L{start}{arc} {middle}{arc} {end}z"


def _rim(turn: float) -> str:
    return f"{_RADIUS * sin(turn * tau):.1f} {-_RADIUS * cos(turn * tau):.1f}"
