"""Reading and searching a huge journal, and the memory that exporting it takes."""

import tracemalloc
from functools import partial

from django.test import Client

from tests.benchmarks import campaigns
from tests.benchmarks.bench import url
from tests.benchmarks.report import Figure, digits, ms

SEARCHES = {
    "Search, common word": "?q=miller",
    "Search, two common words": "?q=the+and",
    "Search, common words that never meet": "?q=miller+orc",
    "Search, absent word": "?q=zeppelin",
    "Search, absent and not ASCII": "?q=%C3%A9clair",
    "Jump to the last day": "?day={last_day}",
    "Jump to an unvisited place": "?hex=101",
}
NOTES = {
    "Notes": "notes/",
    "The main quest's note": "notes/?ref=quest/tale",
    "Home's note": "notes/?hex={home}",
}
BOOK = {
    "The latest chapter": "journal/?show=story",
    "An early chapter": "journal/?chapter=3",
    "A person's page": "notes/?ref=person/hero-0",
}
EXPORTS = ["journal.md", "journal/print/", "vault.zip", "journal/print/?show=everything", "export.json"]


def run(bench, report):
    long = bench.campaign(campaigns.opening("pages"), bench.entries)
    # An empty page is quicker to draw than a full one, however the journal is stored.
    short = bench.campaign(campaigns.opening("pages"), 200)
    new = bench.campaign(campaigns.opening("pages"))

    def page(loaded, query=""):
        return lambda: bench.tab.get(url(loaded, f"journal/{query}"))

    def rows():
        _, seconds, *others = bench.beside_floor(bench.rounds(150), page(long), page(new), page(short))
        for name, other in zip(["a new campaign's", "one of 200 entries"], others, strict=True):
            yield [f"Journal page / {name}", ms(seconds), Figure(seconds / other, 1.25)]
        for name, rest in NOTES.items():
            address = rest.format(home=long.game.world.home)
            requests = (partial(bench.tab.get, url(each, address)) for each in (long, short))
            _, seconds, other = bench.beside_floor(bench.rounds(20), *requests)
            yield [f"{name} / with 200 entries", ms(seconds), Figure(seconds / other, 1.25)]
        for name, rest in BOOK.items():
            floor, seconds = bench.beside_floor(bench.rounds(20), partial(bench.tab.get, url(long, rest)))
            yield [f"{name} / floor", ms(seconds), Figure(seconds / floor, 5)]
        for name, query in SEARCHES.items():
            request = page(long, query.format(last_day=bench.entries // 5 - 1))
            floor, seconds = bench.beside_floor(bench.rounds(20), request)
            yield [f"{name} / floor", ms(seconds), Figure(seconds / floor, 20)]

    report.table(
        "Journal", f"Medians, with {bench.entries:,} entries.", ["Request", "Median", "Ratio"], rows()
    )
    _memory(bench, report, long, bench.campaign(campaigns.opening("pages"), bench.entries // 10))


def _memory(bench, report, long, tenth):
    client = Client(SERVER_NAME="localhost")
    client.force_login(bench.user)

    def peak(loaded, rest):
        tracemalloc.start()
        size = sum(map(len, client.get(url(loaded, rest)).streaming_content))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size, most

    def rows():
        for rest in EXPORTS:
            _, (_, fewer), (size, most) = (peak(loaded, rest) for loaded in (tenth, tenth, long))
            yield [f"`{rest}`", digits(size / 1e6), digits(most / 1e6), Figure(most / fewer, 1.25)]

    method = "The most that Python holds at once while sending each, by tracemalloc."
    report.table("Memory of exports", method, ["Export", "Size, MB", "Peak, MB", "/ a tenth as long"], rows())
