"""One player's moves while another asks for something slow, again and again, of the same single worker."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from statistics import median
from threading import Event
from time import monotonic

from tests.benchmarks import campaigns
from tests.benchmarks.bench import timed, url
from tests.benchmarks.moves import Player
from tests.benchmarks.pages import fighting, log_in
from tests.benchmarks.report import Figure, ms, percentile
from tests.benchmarks.transfers import import_campaign
from tests.server import Tab

# What any move must come within, 95 times in 100.
TARGET = 4


def run(bench, report):
    other, huge = Tab(bench.server, bench.session), bench.huge
    file = other.get(url(bench.long, "export.json")).content
    # Different fights, so that their odds are not waiting in the cache.
    fights = cycle(
        [fighting(bench, "hydra", "troll", "orc", vitality=20 + n) for n in range(bench.rounds(80))]
    )
    chores = {
        "Logging in": lambda: timed(log_in(bench)),
        "Making 80 × 60 worlds": lambda: timed(other.post("/characters/new/", name="M", width=80, height=60)),
        "Odds of a large fight": lambda: timed(other.get(url(next(fights), "odds/"))),
        "Asking for the same odds 20 times": lambda: _all_at_once(bench, url(next(fights), "odds/"), 20),
        "Searching": lambda: timed(other.get(url(huge, "journal/?q=zeppelin"))),
        "Drawing the whole map": lambda: timed(other.get(url(huge, "map/"))),
        "Printing": lambda: timed(other.get(url(huge, "journal/print/"))),
        "Exporting": lambda: timed(other.get(url(huge, "export.json"))),
        "Importing, then deleting": lambda: timed(other.post(f"{import_campaign(other, file)[2]}delete/")),
    }

    def rows():
        player = Player(bench.tab, bench.campaign(campaigns.opening("moves")))
        for _ in range(20):
            player.move()
        for name, chore in chores.items():
            floors, times, chore_times = _moves_during(chore, bench, player)
            floor = median(floors)
            usual, slow = Figure(median(times) / floor), Figure(percentile(times, 0.95) / floor, TARGET)
            yield [name, ms(median(chore_times)), ms(median(times)), usual, slow, ms(max(times))]

    report.table(
        "Moves beside slow requests",
        "One worker serves both players, and the slow request is repeated without a pause, on the huge "
        "campaign where it needs one. The floor takes turns with the moves, in its own process.",
        ["The other player is", "Taking", "A move", "/ floor", "95th percentile / floor", "Slowest move"],
        rows(),
    )


def _all_at_once(bench, path, times):
    def ask(_):
        with closing(Tab(bench.server, bench.session)) as tab:
            return timed(tab.get(path))

    with ThreadPoolExecutor(times) as pool:
        return max(pool.map(ask, range(times)))


def _moves_during(chore, bench, player):
    """The seconds of each floor request, of each move and of each chore."""
    end, done = monotonic() + (0.3 if bench.quick else 3), Event()
    floors, times, chore_times = [], [], []

    def repeat():
        try:
            while (began := monotonic()) < end:
                chore()
                chore_times.append(monotonic() - began)
        finally:
            done.set()

    with ThreadPoolExecutor() as pool:
        chores = pool.submit(repeat)
        while not done.is_set():
            floors.append(bench.floor())
            times += [timing.seconds for timing in player.move()]
        chores.result()
    return floors, times, chore_times
