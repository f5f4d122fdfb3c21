"""Each `scrawl` command, from start to exit."""

from statistics import median
from time import perf_counter

from tests.benchmarks import reading
from tests.benchmarks.bench import timed, url
from tests.benchmarks.report import Figure, ms
from tests.server import PASSWORD, Server


def run(bench, report):
    (table := bench.folder / "table.csv").write_text(reading.columns(100))
    for name, loaded in [("new", bench.new), ("long", bench.half)]:
        reply = bench.tab.get(url(loaded, "export.json"))
        timed(reply)
        (bench.folder / f"{name}.json").write_bytes(reply.content)
    saved, copy = bench.folder / "saved.sqlite3", Server(bench.folder / "copy")
    megabytes = (bench.server.data_dir / "scrawl.sqlite3").stat().st_size / 1e6

    def seconds(server, *args):
        began = perf_counter()
        result = server.run(*args, stdin=PASSWORD)
        assert result.returncode == 0, result.stderr
        return perf_counter() - began

    def row(server, *args):
        times = []
        for _ in range(bench.rounds(3)):
            if args[0] == "backup":
                saved.unlink(missing_ok=True)
            times.append((seconds(server, *args), seconds(bench.floor_server, "load")))
        ours, floor = map(median, zip(*times, strict=True))
        words = " ".join(getattr(word, "name", word) for word in args)
        return [f"`scrawl {words}`", ms(ours), Figure(ours / floor)]

    commands = [
        (bench.server, "--help"),
        (bench.server, "odds", "--class", "fighter", "--foe", "troll"),
        (bench.server, "treasure", "--class", "fighter", "--rolls", "10000"),
        (bench.server, "simulate", "--class", "fighter", "--games", "5", "--seed", "1"),
        *((bench.server, "inspect", bench.folder / name) for name in [table.name, "new.json", "long.json"]),
        (bench.server, "backup", saved),
        (copy, "restore", saved),
        (copy, "reset-password", "maud"),
    ]
    report.table(
        "Commands",
        f"Medians, beside a process that loads the floor and exits. The database is {megabytes:.0f} MB, "
        f"and long.json has {bench.entries // 2:,} entries.",
        ["Command", "Median", "/ loading the floor"],
        (row(*command) for command in commands),
    )
