"""Exports and imports, of a long campaign and of one ten times its size."""

import re

from tests.benchmarks import campaigns, reading
from tests.benchmarks.bench import timed, url
from tests.benchmarks.report import LINEAR, Figure, ms

EXPORTS = [
    "export.json",
    "journal.md",
    "journal/print/",
    "vault.zip",
    "map/",
    "map.svg",
    "map.txt",
    "map/{dungeon}/1.svg",
]
HOMEBREW = {
    "A table": (reading.columns, 10),
    "A map": (reading.hex_map, 40),
    "A dungeon": (reading.dungeon, 3),
}


def import_campaign(tab, file):
    """The seconds of the preview and of the import itself, and the new campaign's address."""
    preview = tab.upload("/campaigns/import/", "campaign.json", file)
    token = re.search(r'name="upload" value="([^"]+)"', preview.text)[1]
    imported = tab.post("/campaigns/import/", upload=token)
    assert re.fullmatch(r"/campaigns/\d+/", imported.headers["Location"])
    return timed(preview), timed(imported), imported.headers["Location"]


def run(bench, report):
    tab, loaded_campaigns = bench.tab, [bench.new, bench.long, bench.huge]

    def row(name, times):
        return [name, *map(ms, times), Figure(times[2] / times[1], LINEAR)]

    def rows():
        for rest in EXPORTS:
            paths = [
                url(s, rest.format(dungeon=s.campaign.dungeon_set.first().hex)) for s in loaded_campaigns
            ]
            requests = [lambda path=path: tab.get(path) for path in paths]
            yield row(f"`{rest}`", bench.beside_floor(bench.rounds(3), *requests)[1:])
        halves = [bench.campaign(campaigns.explored("pages", 24, 20), bench.entries // 20), bench.half]
        files = [tab.get(url(loaded, "export.json")).content for loaded in (bench.new, *halves)]
        previews, imports, addresses = zip(*(import_campaign(tab, file) for file in files), strict=True)
        yield row("Import, with half the entries: preview", previews)
        yield row("Import, with half the entries: confirm", imports)
        yield row("Delete that campaign", [timed(tab.post(f"{address}delete/")) for address in addresses])
        for name, (make, size) in HOMEBREW.items():
            files = [make(size * times).encode() for times in (1, 10, 100)]
            requests = [lambda file=file: tab.upload("/homebrew/import/", "mine", file) for file in files]
            yield row(f"{name}: preview", bench.beside_floor(bench.rounds(3), *requests)[1:])

    report.table(
        "Exports and imports",
        f"The long campaign has {bench.entries // 10:,} entries and 480 hexes explored; the huge one has ten "
        "times as many. Homebrew files grow tenfold from column to column.",
        ["Request", "New", "Long", "Huge", "Growth, long to huge"],
        rows(),
    )
    everything = tab.get("/accounts/data/")
    print(
        f"All of this account's data, {len(everything.body) / 1e6:.0f} MB zipped: {ms(timed(everything))}.\n"
    )
