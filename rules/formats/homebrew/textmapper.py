"""Reads Text Mapper hex maps."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, pairwise, product, takewhile
from typing import Literal, NamedTuple

from rules.formats.homebrew.terrain_words import meaning_of
from rules.formats.homebrew.text import MAX_NAME, Line, ReadError, capped, check_length, plain, quoted
from rules.world.hexes import Hex, around, column_row, hex_at
from rules.world.map import SiteKind, Terrain

MAX_SIDE = 99
MAX_SITES = 1_000
MAX_LINE_STEPS = 50_000

_Point = tuple[int, int]
# Columns and rows.
_Extent = tuple[range, range]
_NUMBERED = range(1, MAX_SIDE + 1), range(1, MAX_SIDE + 1)
_POINT = r"(?:-?\d\d-?\d\d(?:\d\d)?|-?\d{2,4}\.-?\d{2,4}(?:\.\d\d)?)"
_PARTS = re.compile(r"-(?:(-?\d{2,4})\.(-?\d{2,4})(?:\.(\d\d))?|(-?\d\d)(-?\d\d)(\d\d)?)")
_PLACED = re.compile(rf"({_POINT}(?:-{_POINT})*)(?:\s+(.*))?")
_DRAWING = re.compile(
    r"[#<]|```|---$|(?:include|other|text|glow|label|license|url|option)\s|\S+\s+(?:attributes|path|xml|lib)\s"
)
_LABEL = re.compile(r'(?:\b([a-z]{1,20})=)?["“]([^"“”]*)["”]\s*\d*(?:\s*[a-z]{1,20}\([^()]*\))*')
_ROADS = re.compile(r"road|trail|path|track|highway")
_RIVERS = re.compile(r"river|stream|canal|creek")
_PLAIN_ROUTES = {("road",), ("trail",), ("river",), ("canyon",)}


@dataclass(frozen=True)
class MapHex:
    hex: Hex
    # None where the file names no terrain that we know; the game takes it from the neighbours.
    terrain: Terrain | None
    site: SiteKind | None
    label: str


@dataclass(frozen=True)
class MapFile:
    name: str
    hexes: tuple[MapHex, ...]
    # Runs of adjacent hexes.
    roads: tuple[tuple[Hex, ...], ...]
    rivers: tuple[tuple[Hex, ...], ...]
    unknown_words: tuple[str, ...]
    warnings: tuple[str, ...]
    kind: Literal["map"] = "map"

    def extent(self) -> tuple[range, range]:
        """The columns and rows of the smallest rectangle that holds every hex, road and river."""
        return _extent(map(column_row, chain((spot.hex for spot in self.hexes), *self.roads, *self.rivers)))


class _Route(NamedTuple):
    line: int
    word: str
    walk: list[_Point]


def looks_like_map(lines: list[Line]) -> bool:
    """A d1000 table also starts its lines with four digits, but does not go on to name terrain."""
    placed = [found[2] or "" for line in lines[:500] if (found := _PLACED.fullmatch(line.text[:200]))]
    meanings = [meaning_of(words) for words in map(_words, placed) if words not in _PLAIN_ROUTES]
    known = sum(bool(each.terrain or each.site) and len(each.unknown) < 2 for each in meanings)
    return bool(meanings) and (
        known * 2 >= len(meanings) or any(line.text.startswith("include ") for line in lines)
    )


def read_map(lines: list[Line], name: str) -> MapFile:
    warnings: list[str] = []
    spots: dict[_Point, tuple[tuple[str, ...], str]] = {}
    routes: list[tuple[int, str, list[_Point]]] = []
    lines = _first_block(lines, warnings)
    options = {line.text.split()[1] for line in lines if re.match(r"option\s", line.text)}
    drawn_as_lines = {line.text.split()[0] for line in lines if re.match(r"\S+\s+path\s", line.text)}
    fills: dict[_Point, tuple[tuple[str, ...], str]] = {}
    for number, points, rest in _placed(lines, warnings):
        if run := _row_of_hexes(points, _words(rest), drawn_as_lines):
            fills |= dict.fromkeys(run, (_words(rest), ""))
        elif len(points) > 1 and _words(rest):
            routes.append((number, _words(rest)[0], points))
        elif len(points) > 1:
            warnings.append(f"Line {number}: left out, as it does not say whether it is a road or a river.")
        else:
            # Text Mapper draws a repeated hex over the first, so both lines count.
            words, label = spots.get(points[0], ((), ""))
            spots[points[0]] = (tuple(dict.fromkeys(words + _words(rest)))[:20], _label(rest) or label)
    if not (spots := fills | spots):
        raise ReadError("there are no hexes here. A hex is a line such as: 0306 forest.")
    across, down = _shift(list(spots), "swap-even-odd" in options, warnings)
    if "horizontal" in options:
        warnings.append("Hexes are flat-topped here, so some that touch on this map will not.")
    hexes, unknown = [], set[str]()
    for (column, row), (words, label) in sorted(spots.items()):
        meaning = meaning_of(words)
        hexes.append(MapHex(hex_at(column + across, row + down), meaning.terrain, meaning.site, label))
        unknown.update(meaning.unknown)
    if sum(bool(spot.site) for spot in hexes) > MAX_SITES:
        raise ReadError(f"a map can have {MAX_SITES:,} settlements, dungeons and landmarks.")
    walked = [
        _Route(number, word, _walk([(column + across, row + down) for column, row in points]))
        for number, word, points in routes
    ]
    roads, rivers = ([route for route in walked if kind.search(route.word)] for kind in (_ROADS, _RIVERS))
    unknown |= {route.word for route in walked} - {route.word for route in roads + rivers}
    ground = _ground([column_row(spot.hex) for spot in hexes], roads, warnings)
    runs = _runs(roads, ground, warnings), _runs(rivers, ground, warnings)
    return MapFile(name, tuple(hexes), *runs, tuple(sorted(unknown)), capped(warnings))


def _first_block(lines: list[Line], warnings: list[str]) -> list[Line]:
    """An Obsidian note holds prose, and perhaps several maps."""
    starts = [index for index, line in enumerate(lines) if re.fullmatch(r"`{3,} ?text-mapper", line.text)]
    if len(starts) > 1:
        warnings.append(f"Line {lines[starts[1]].number}: another map starts here, and was left out.")
    if not starts:
        return lines
    return list(takewhile(lambda line: not line.text.startswith("```"), lines[starts[0] + 1 :]))


def _row_of_hexes(points: list[_Point], words: tuple[str, ...], drawn_as_lines: set[str]) -> list[_Point]:
    """In Obsidian's Text Mapper, "0201-0204 forest" is four hexes."""
    if len(points) != 2 or not meaning_of(words).terrain or words[0] in drawn_as_lines:
        return []
    (left, top), (right, bottom) = sorted(points)
    if (left != right and top != bottom) or _ROADS.search(words[0]) or _RIVERS.search(words[0]):
        return []
    return list(product(range(left, right + 1), range(top, bottom + 1)))


def _placed(lines: list[Line], warnings: list[str]) -> Iterator[tuple[int, list[_Point], str]]:
    """The number, points and remainder of every line that puts something on the map."""
    steps = 0
    for number, text, _ in lines:
        if _DRAWING.match(text):
            continue
        check_length(text, number)
        if not (found := _PLACED.fullmatch(re.sub(r"(?<=\d)[–—](?=\d)|(?<=\d) [-–—] (?=\d{4})", "-", text))):
            if re.match(r"-?\d", text):
                raise ReadError(f"{quoted(text)} should start with a column and row, such as 0306.", number)
            warnings.append(f"Line {number}: left out, being neither a hex nor a line: {quoted(text)}")
            continue
        parts = [[int(part) for part in match if part] for match in _PARTS.findall(f"-{found[1]}")]
        if any(level for _, _, *levels in parts for level in levels):
            warnings.append(f"Line {number}: left out, being below the surface.")
            continue
        points = [(column, row) for column, row, *_ in parts]
        steps += sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(points))
        if steps > MAX_LINE_STEPS:
            raise ReadError(f"a map's lines can cross {MAX_LINE_STEPS:,} hexes in all.", number)
        yield number, points, found[2] or ""


def _words(rest: str) -> tuple[str, ...]:
    unlabelled = _LABEL.sub(" ", rest).partition('"')[0].partition("#")[0]
    return tuple(word[:40] for word in unlabelled.lower().split()[:20])


def _label(rest: str) -> str:
    labels = [text for tag, text in _LABEL.findall(rest) if tag in ("", "name")]
    labels += _LABEL.sub("", rest).split('"')[1:2]
    # Obsidian's Text Mapper writes "link|label".
    return plain(labels[0].rpartition("|")[2])[:MAX_NAME] if labels else ""


def _shift(points: list[_Point], swapped: bool, warnings: list[str]) -> _Point:
    """How far to move a map to start at 0101. Columns move in pairs, or neighbours would change."""
    columns, rows = zip(*points, strict=True)
    across = 0 if 1 <= min(columns) <= max(columns) <= MAX_SIDE else (2 - min(columns)) // 2 * 2
    if swapped:
        # Its even columns are the higher ones, so here they must be odd.
        across += 1 if min(columns) + across == 1 else -1
    down = 0 if 1 <= min(rows) <= max(rows) <= MAX_SIDE else 1 - min(rows)
    if max(columns) + across > MAX_SIDE or max(rows) + down > MAX_SIDE:
        raise ReadError(
            f"a map must fit between 0101 and {MAX_SIDE}{MAX_SIDE}, and this has columns {min(columns)} to "
            f"{max(columns)} and rows {min(rows)} to {max(rows)}. Trim it."
        )
    if across or down:
        warnings.append(
            f"Hexes count from 0101 here, with odd columns higher, so "
            f"columns have moved by {across:+} and rows by {down:+}."
        )
    return across, down


def _ground(hexes: list[_Point], roads: list[_Route], warnings: list[str]) -> _Extent:
    """The map grows to hold its roads, except one that only steps over the edge to show where it leaves."""
    columns, rows = listed = _extent(hexes)
    margin = _extent([(columns[0] - 1, rows[0] - 1), (columns[-1] + 1, rows[-1] + 1)])
    beyond = (road.walk for road in roads if not all(_within(margin, point) for point in road.walk))
    grown = _extent([*hexes, *(point for walk in beyond for point in walk if _within(_NUMBERED, point))])
    if grown != listed:
        warnings.append("Roads lead beyond the hexes listed, so the game will add land to carry them.")
    return grown


def _runs(routes: list[_Route], ground: _Extent, warnings: list[str]) -> tuple[tuple[Hex, ...], ...]:
    """Routes as runs of neighbours, cut where they leave the map."""
    runs: list[tuple[Hex, ...]] = []
    for number, word, walk in routes:
        parts = (list(run) for inside, run in groupby(walk, partial(_within, ground)) if inside)
        kept = [tuple(hex_at(*point) for point in run) for run in parts if len(run) > 1]
        if not all(_within(ground, point) for point in walk):
            fate = "was cut where it leaves the map" if kept else "is off the map, and was left out"
            warnings.append(f"Line {number}: the {word} {fate}.")
        runs += kept
    return tuple(runs)


def _extent(points: Iterable[_Point]) -> _Extent:
    columns, rows = zip(*points, strict=True)
    return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)


def _within(extent: _Extent, point: _Point) -> bool:
    return point[0] in extent[0] and point[1] in extent[1]


def _walk(points: list[_Point]) -> list[_Point]:
    """Fills in the hexes between points, always stepping to the neighbour nearest the next one."""
    walk = points[:1]
    for goal in points[1:]:
        while (here := walk[-1]) != goal:
            # Points may lie off the map, where hex numbers wrap, so steps are taken from a hex mid-map.
            model = hex_at(50 + here[0] % 2, 50)
            steps = (column_row(near) for near in around(model))
            nearby = [(here[0] + column - model // 100, here[1] + row - 50) for column, row in steps]
            walk.append(min(nearby, key=lambda point: _gap(point, goal)))
    return walk


def _gap(a: _Point, b: _Point) -> float:
    """The square of the distance between two hexes' centres."""
    return 0.75 * (a[0] - b[0]) ** 2 + (a[1] - a[0] % 2 / 2 - b[1] + b[0] % 2 / 2) ** 2
