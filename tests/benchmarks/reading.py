"""Reading homebrew takes time in proportion to its length."""

import json
import sys
from contextlib import suppress
from time import process_time
from timeit import repeat

from rules.formats.homebrew.reading import read
from rules.formats.homebrew.text import ReadError
from tests.benchmarks.report import LINEAR, Figure, digits


def columns(size):
    return "Roll,Result\n" + "".join(f'{n},"A rope, {n} feet long"\n' for n in range(1, size + 1))


def markdown(size):
    table = "| d20 | Find |\n|---|---|\n" + "".join(f"| **{n}** | A bent nail |\n" for n in range(1, 21))
    return "".join(f"## Shelf {n}\n\n{table}\n" for n in range(size // 20))


def foundry(size):
    results = [{"range": [n, n], "text": f"<p>Rope {n}</p>"} for n in range(1, size + 1)]
    return json.dumps({"formula": f"1d{size}", "results": results})


def datasworn(size):
    rows = "".join(f"  - roll: {{min: {n}, max: {n}}}\n    text: Rope {n}\n" for n in range(1, size + 1))
    return f"name: Finds\ndice: 1d{size}\nrows:\n{rows}"


def hex_map(size):
    spots = [f"{1 + n // 50:02}{1 + n % 50:02}" for n in range(size)]
    hexes = [f'{spot} green forest "Wood {spot}"' for spot in spots]
    return "\n".join(hexes + [f"{spots[n]}-{spots[n + 9]} trail" for n in range(0, size, 10)])


def dungeon(size):
    doors = [{"x": 0, "y": n * 4, "dir": {"x": 0, "y": 1}, "type": 1} for n in range(size)]
    rooms = [{"x": -1, "y": n * 4 + 1, "w": 3, "h": 3} for n in range(size)]
    return json.dumps({"rects": rooms + [door | {"w": 1, "h": 1} for door in doors], "doors": doors})


def stat_lines(size):
    return "".join(f"Newt {n}: AC 6 [13], HD 2 (9hp), Att 1 × bite (1d8), ML 7\n" for n in range(size))


CASES = {
    "CSV rows": (columns, 100),
    "Markdown rows": (markdown, 200),
    "Foundry results": (foundry, 100),
    "Datasworn YAML rows": (datasworn, 100),
    "Text Mapper hexes": (hex_map, 400),
    "Watabou rooms": (dungeon, 30),
    "Stat lines": (stat_lines, 20),
}
OVERSIZED = {"2 MB": "a" * 2_000_001, "50,000 lines": "a\n" * 50_001, "20,000 rows": columns(20_001)}


def milliseconds(call):
    return min(repeat(call, timer=process_time, number=1, repeat=7)) * 1000


def reading(text):
    data = text.encode()
    return milliseconds(lambda: read(data))


def refusing(text):
    data = text.encode()

    def attempt():
        with suppress(ReadError):
            read(data)
            sys.exit("An oversized file was accepted.")

    return milliseconds(attempt)


def run(bench, report):
    def rows():
        for name, (make, size) in CASES.items():
            usual, tenfold = reading(make(size)), reading(make(size * 10))
            yield [f"{size} {name}", digits(usual), digits(tenfold), Figure(tenfold / usual, LINEAR)]
        for limit, text in OVERSIZED.items():
            yield [f"Refusing a file just past {limit}", digits(refusing(text)), "", ""]

    heading = ["Input", "ms", "Ten times as much, ms", "Growth"]
    report.table("Reading homebrew", "CPU time, the least of 7 runs.", heading, rows())
