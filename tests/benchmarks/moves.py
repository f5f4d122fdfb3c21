"""Moves over HTTP, as htmx sends them: the careful bot's, in three campaigns, each beside the floor."""

import re
from collections import Counter
from secrets import token_hex
from statistics import median
from time import perf_counter
from typing import NamedTuple

from game.campaigns import store
from rules import saves
from rules.bots.careful import CarefulBot
from rules.play import play
from rules.prompts import prompt
from tests.benchmarks import campaigns
from tests.benchmarks.bench import timed, url
from tests.benchmarks.report import Figure, ms, percentile
from tests.game.campaigns import whole_game

UNDO_EVERY = 50


class Timing(NamedTuple):
    kind: str
    seconds: float
    engine: float


class Player:
    """Keeps its own copy of the game, to choose moves from and to time the engine on."""

    def __init__(self, tab, loaded):
        self.tab, self.loaded = tab, loaded
        self.game, self.bot = saves.load_game(saves.save_game(whole_game(loaded))), CarefulBot()
        self.sent = {"revision": loaded.campaign.revision}
        # The digest of each part of the screen, which a browser sends to be spared those that are unchanged.
        self.shown = {}

    def move(self, undo=False):
        """With `undo`, also takes the move back and plays it again."""
        before, move = self.game, campaigns.next_move(self.game, self.bot)
        began = perf_counter()
        turn = play(before, move)
        engine = perf_counter() - began
        self.game = turn.game
        timings = [Timing(_kind(before, move, turn.game), self._send(move=move), engine)]
        if undo and not move.startswith(("redo:", "answer:")):
            timings.append(Timing("Undo", self._send(undo=""), 0))
            self._send(move=move)
        return timings

    def check(self):
        assert self.shown
        assert store.open_campaign(pk=self.loaded.campaign.pk).game.hero == self.game.hero

    def _send(self, **fields):
        headers, fields = {"X-Shown": " ".join(self.shown.values())}, self.sent | fields
        reply = self.tab.post(url(self.loaded), htmx=True, headers=headers, ticket=token_hex(16), **fields)
        self.shown |= re.findall(r'id="([^"]*)" data-digest="([^"]*)"', reply.text)
        self.sent |= re.findall(r'name="(revision)" value="([^"]*)"', reply.text)
        return timed(reply)


def _kind(before, move, after):
    if move.startswith(("redo:", "answer:")):
        return "Reroll or answer"
    if after.campaign.hex != before.campaign.hex:
        return "Travel"
    now = prompt(before)
    if any(each.group == "table" for each in prompt(after).moves):
        return "Market or counter"
    return {"dead": "Scene", "victory": "Scene", "wilds": "Wilds"}.get(now.scene, now.scene.capitalize())


def run(bench, report):
    players = [
        Player(bench.tab, bench.campaign(campaigns.opening("moves"))),
        Player(bench.tab, bench.campaign(campaigns.opening("moves"), bench.entries)),
        Player(bench.tab, bench.campaign(campaigns.explored("moves"), bench.entries)),
    ]
    floors, new, long, huge = [], [], [], []
    for number in range(bench.rounds(1500)):
        # The first two make the same moves, so they take it in turns to find the server's caches warm.
        order = list(zip(players, [new, long, huge], strict=True))
        for player, timings in order if number % 2 else order[::-1]:
            floors.append(bench.floor())
            timings += player.move(undo=number % UNDO_EVERY == UNDO_EVERY - 1)
    for player in players:
        player.check()
    floor = median(floors)
    mix = Counter(timing.kind for timing in new)

    def at(share, timings, part="seconds"):
        """Weighted to the new campaign's mix of moves, since a bot plays differently on another map."""
        counts = Counter(timing.kind for timing in timings)
        timings = [timing for timing in timings if getattr(timing, part)]
        weights = [mix[timing.kind] / counts[timing.kind] for timing in timings]
        return percentile([getattr(timing, part) for timing in timings], share, weights)

    names = ["New", f"{bench.entries:,} entries", f"{bench.entries:,} entries, 80 × 60 explored"]
    report.table(
        "Moves",
        f"{len(new):,} moves in each campaign. The floor's median is {ms(floor)}, "
        f"and its 95th percentile {ms(percentile(floors, 0.95))}.",
        ["Campaign", "Median", "/ floor", "95th percentile / floor", "Engine / floor", "/ new campaign"],
        [
            [
                name,
                ms(at(0.5, timings)),
                Figure(at(0.5, timings) / floor, 2),
                Figure(at(0.95, timings) / floor, 4),
                Figure(at(0.5, timings, "engine") / floor, 0.05),
                Figure(at(0.5, timings) / at(0.5, new), 1.25) if timings is not new else "",
            ]
            for name, timings in zip(names, [new, long, huge], strict=True)
        ],
    )

    def of(kind, timings, part="seconds"):
        times = [getattr(timing, part) for timing in timings if timing.kind == kind]
        return Figure(median(times) / floor) if any(times) else ""

    report.table(
        "Kinds of move",
        "Medians of the same moves, over the floor.",
        ["Kind", "Moves", "New", "Its engine", names[2]],
        [
            [kind, many, of(kind, new), of(kind, new, "engine"), of(kind, huge)]
            for kind, many in mix.most_common()
        ],
    )
