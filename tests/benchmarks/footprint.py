"""Start-up and a worker's memory. Memory is read from Linux's /proc."""

import re
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks import campaigns
from tests.benchmarks.bench import timed, url
from tests.benchmarks.moves import Player
from tests.benchmarks.report import Figure, digits, ms


def run(bench, report):
    page = url(bench.new)
    bench.floor()

    def first_page():
        bench.tab.close()
        timed(bench.tab.get(page))

    def first_floor():
        bench.floor_tab.close()
        bench.floor()

    starts = [
        (*_restart(bench.server, first_page), *_restart(bench.floor_server, first_floor))
        for _ in range(bench.rounds(7))
    ]
    up, playing, floor_up, floor_playing = map(median, zip(*starts, strict=True))
    player = Player(bench.tab, bench.campaign(campaigns.opening("moves")))
    for _ in range(bench.rounds(500)):
        player.move()
        bench.floor()
    ours, floor = _worker_megabytes(bench.server), _worker_megabytes(bench.floor_server)
    report.table(
        "Footprint",
        f"Start-up is a median. Memory is the worker's resident set after {bench.rounds(500)} moves.",
        ["What", "SCRAWL", "Floor", "Against its target"],
        [
            ["Start-up", ms(up), ms(floor_up), Figure(up / floor_up, 3)],
            [
                "Start-up, until the play page",
                ms(playing),
                ms(floor_playing),
                Figure(playing / floor_playing, 3),
            ],
            ["A worker's memory", f"{digits(ours)} MB", f"{digits(floor)} MB", Figure(ours / floor, 1.3)],
        ],
    )


def _restart(server, first_request):
    server.stop()
    began = perf_counter()
    server.start()
    up = perf_counter() - began
    first_request()
    return up, perf_counter() - began


def _worker_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) * 1024 / 1e6
