"""Every page, on a new campaign and on a huge one."""

from game.homebrew import shelf
from game.journal.models import Share
from game.play.moves import make_move
from rules.formats.homebrew.reading import read
from rules.formats.homebrew.workshop import design_as_read
from tests.benchmarks import campaigns, reading
from tests.benchmarks.bench import url
from tests.benchmarks.report import Figure, ms
from tests.server import PASSWORD, Tab

ORDINARY = 5
FOR_STRANGERS = ["/", "/health/", "/accounts/login/", "/accounts/signup/"]
FOR_PLAYERS = [
    *(f"/accounts/{rest}" for rest in ["", "password/", "delete/"]),
    *(
        f"/reference/{rest}"
        for rest in ["", "?q=troll", "monster/", "item/", "monster/troll/", "topic/fight/"]
    ),
    *(f"/homebrew/{rest}" for rest in ["", "import/", "monster/?example"]),
    *["/characters/", "/characters/new/", "/campaigns/import/"],
]
OF_A_CAMPAIGN = [
    *["", "sheet/", "edit/", "rulings/", "house-rules/", "delete/", "homebrew/", "notes/"],
    *["journal/", "journal/dice/", "journal/share/", "journal/{entry}/", "map/", "map/{dungeon}/1/"],
]
# These draw every hex that has been seen, so on the largest map they are not ordinary pages.
WITH_THE_WHOLE_MAP = ["map/", "/shared/{token}/"]


def run(bench, report):
    stranger, tab = Tab(bench.server), bench.tab
    loaded_campaigns = [bench.new, bench.huge]
    fills = [_blanks(loaded) for loaded in loaded_campaigns]

    def get(path, tab=tab):
        return lambda: tab.get(path)

    def row(name, *requests, targets=(ORDINARY, ORDINARY)):
        floor, *times = bench.beside_floor(bench.rounds(30), *requests)
        figures = [Figure(seconds / floor, target) for seconds, target in zip(times, targets, strict=False)]
        return [name, ms(times[0]), *figures, *[""] * (2 - len(figures))]

    def rows():
        for path in FOR_STRANGERS:
            yield row(f"`{path}`", get(path, stranger))
        for path in FOR_PLAYERS:
            yield row(f"`{path}`", get(path))
        for name, path in _workshop(bench):
            yield row(name, get(path))
        for rest in [*OF_A_CAMPAIGN, "/shared/{token}/"]:
            paths = [("{url}" * (rest[:1] != "/") + rest).format(**fill) for fill in fills]
            targets = (ORDINARY, None if rest in WITH_THE_WHOLE_MAP else ORDINARY)
            yield row(f"`{'…/' * (rest[:1] != '/')}{rest}`", *map(get, paths), targets=targets)
        ended = _ended(bench)
        yield row("`…/successor/`", get(url(ended, "successor/")))
        yield row("Odds of a fight, asked again", get(url(fighting(bench, "troll"), "odds/")))
        for name, rest, fields in [
            ("Writing an entry", "journal/", {"text": campaigns.WRITING}),
            ("Asking the oracle", "journal/tools/", {"tool": "oracle", "question": "Is it raining?"}),
        ]:
            posts = [
                lambda s=s, r=rest, f=fields: tab.post(url(s, r), htmx=True, **f) for s in loaded_campaigns
            ]
            yield row(name, *posts)

    report.table(
        "Pages",
        f"Medians. The huge campaign has {bench.entries:,} entries, and all of an 80 × 60 map and its "
        "dungeons. Its pages that draw the whole map are held to their growth, under Exports.",
        ["Page", "Median", "/ floor", "Huge campaign / floor"],
        rows(),
    )
    _beginnings(bench, report)


def _beginnings(bench, report):
    tab, names = bench.tab, (f"player{number}" for number in range(1000))
    passwords = {"password1": PASSWORD, "password2": PASSWORD}

    def begin(**size):
        return tab.post("/characters/new/", name="Maud", **size)

    def rows():
        for name, target, request in [
            ("A new default campaign", 50, begin),
            (
                "A new 80 × 60 campaign",
                None,
                lambda: begin(width=80, height=60),
            ),
            ("Logging in", None, lambda: log_in(bench)),
            (
                "Signing up",
                None,
                lambda: Tab(bench.server).post("/accounts/signup/", username=next(names), **passwords),
            ),
        ]:
            assert request().status == 302, name
            floor, seconds = bench.beside_floor(bench.rounds(20 if target else 5), request)
            yield [name, ms(seconds), Figure(seconds / floor, target)]

    method = "Medians. Hashing a password is slow on purpose."
    report.table("Beginnings", method, ["Request", "Median", "/ floor"], rows())


def log_in(bench):
    return Tab(bench.server).post("/accounts/login/", username="maud", password=PASSWORD)


def fighting(bench, *foes, vitality=3):
    turn = campaigns.opening("odds")
    turn.game.hero.base_vitality = vitality
    loaded = bench.campaign(turn)
    make_move(loaded, "0", "rule-fight", {"foes": foes})
    make_move(loaded, "1", "fight")
    return loaded


def _ended(bench):
    turn = campaigns.opening("pages")
    turn.game.hero.xp_earned = 10
    loaded = bench.campaign(turn)
    make_move(loaded, "0", "retire")
    return loaded


def _blanks(loaded):
    campaign = loaded.campaign
    return {
        "url": url(loaded),
        "entry": campaign.entries.filter(kind="line").last().pk,
        "dungeon": campaign.dungeon_set.first().hex,
        "token": Share.objects.get_or_create(campaign=campaign)[0].token,
    }


def _workshop(bench):
    table, land, dungeon, monsters = (
        read(text.encode(), name="Mine")
        for text in [reading.columns(100), reading.hex_map(400), reading.dungeon(20), reading.stat_lines(1)]
    )
    definitions = [table.tables[0], land, dungeon, design_as_read(monsters.monsters[0])]
    place = f"place/?campaign={bench.new.campaign.pk}"
    for definition, rests in zip(
        definitions, [["edit/", "delete/"], ["begin/"], [place], ["edit/"]], strict=True
    ):
        (piece,) = shelf.keep(bench.user, [definition], False)
        for rest in ["", *rests]:
            yield (
                f"`/homebrew/{{{piece.kind}}}/{rest.partition('?')[0]}`",
                piece.get_absolute_url() + rest,
            )
