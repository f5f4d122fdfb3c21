"""All the odds for a prompt, fetched as the page fetches them, over the fights of real campaigns."""

from itertools import islice

from rules.bots.simulation import Trial, autoplay, opening
from rules.content.ruleset import STANDARD
from rules.hero.classes import HeroClass
from rules.prompts import prompt
from tests.benchmarks import campaigns
from tests.benchmarks.bench import timed, url
from tests.benchmarks.report import Figure, ms, percentile

TARGET = 10
MOST_MOVES = 800


def fights(class_):
    for turn in islice(autoplay(opening(Trial(class_, "prompts"))), MOST_MOVES):
        game = turn.game
        if prompt(game).foes and not (game.rewind and game.rewind.question):
            yield turn


def run(bench, report):
    turns = (turn for class_ in STANDARD[HeroClass] for turn in fights(class_))
    floors, times = [], []
    for turn in islice(turns, 10 if bench.quick else None):
        loaded = campaigns.keep(bench.user, turn)
        floors.append(bench.floor())
        times.append(timed(bench.tab.get(url(loaded, "odds/"), htmx=True)))
        loaded.campaign.delete()
    floor = percentile(floors, 0.5)
    rows = (
        [name, ms(floor), ms(percentile(times, share)), Figure(percentile(times, share) / floor, target)]
        for name, share, target in (
            ("Median", 0.5, None),
            ("95th percentile", 0.95, TARGET),
            ("Worst", 1, None),
        )
    )
    method = f"{len(times)} prompts with foes, as the careful bot met them with a hero of each class."
    report.table("The odds for a prompt", method, ["Request", "Floor", "SCRAWL", "Ratio"], list(rows))
