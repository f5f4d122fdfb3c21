"""Let a bot play whole campaigns, and count how they end."""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing import Pool
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from typing import get_args

from tqdm import tqdm

from rules.authoring.playtest import playtest
from rules.bots.measures import REGULAR_DAYS, SURE_THING, Result
from rules.bots.simulation import BotName, Trial, run_trial
from rules.bots.summary import summarise
from rules.campaign.house_rules import Travel
from rules.content.ruleset import STANDARD
from rules.hero.classes import HeroClass
from rules.rulesets import own_modules
from scrawl_site.commands import _modules

MOST_GAMES = 100_000
# Fewer games than this for each process would not repay starting it.
_SHARE = 4


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--class",
        dest="class_",
        type=str.lower,
        choices=list(STANDARD[HeroClass]),
        required=True,
        help="who plays",
    )
    add("--games", type=_games, required=True, metavar="N", help="how many campaigns, each in its own world")
    add("--seed", default="1", metavar="S", help="any number or word; the same one gives the same results")
    add("--bot", type=str.lower, choices=get_args(BotName), default="careful", help="default: careful")
    add("--travel", type=str.lower, choices=get_args(Travel), default="days", help="default: days")
    add("--successor", action="store_true", help="measure a second hero, after the first dies or retires")
    add("--third", action="store_true", help="measure a player's third campaign, after playing two others")
    add("--module", type=Path, action="append", default=[], metavar="FILE", help="play with it, and tour it")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: Namespace) -> int:
    ruleset = _modules.ruleset_of(args.module)
    seeds = (f"{args.seed}-{number}" for number in range(1, args.games + 1))
    earlier = 2 if args.third else 0
    trials = [
        Trial(
            args.class_,
            seed,
            args.bot,
            args.travel,
            args.successor,
            earlier=earlier,
            modules=own_modules(ruleset),
        )
        for seed in seeds
    ]
    results = list(
        tqdm(_play(trials), STANDARD[HeroClass][args.class_].name, len(trials), unit="game", file=sys.stderr)
    )
    failures = [result for result in results if result.end == "error"]
    for result in failures:
        print(f"scrawl: world {result.seed}, move {result.moves + 1}: {result.cause}", file=sys.stderr)
    tests = [playtest(ruleset, module, seed=args.seed) for module in ruleset.added]
    if args.json:
        tours = {"playtests": [_modules.as_json(test) for test in tests]} if tests else {}
        print(json.dumps(summarise(results) | tours))
    else:
        print("\n".join((*_table(results), *(line for test in tests for line in _modules.as_lines(test)))))
    return 1 if failures else 0


def _games(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_GAMES):
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST_GAMES:,}")
    return int(text)


def _play(trials: Sequence[Trial]) -> Iterator[Result]:
    workers = min(os.cpu_count() or 1, len(trials) // _SHARE)
    if workers < 2:
        yield from map(run_trial, trials)
        return
    # Ctrl-C is left to this process, which ends the others.
    with Pool(workers, signal, (SIGINT, SIG_IGN)) as pool:
        yield from pool.imap(run_trial, trials)


def _table(results: Sequence[Result]) -> Iterator[str]:
    summary = summarise(results)
    games, deaths = summary["games"], summary["died"]
    yield f"{'Games':<44}{games:>6}"
    for label, number, out_of in (
        ("Alive on day 10, having delved", summary["alive_day_10"], games),
        ("Won", summary["won"], games),
        ("Died", deaths, games),
        ("  in a lair's last hall", summary["last_hall_deaths"], deaths),
        ("  to the deadliest foe", max(summary["killers"].values(), default=0), deaths),
        ("  from a move with no warning", summary["unwarned_deaths"], deaths),
        ("Unfinished", summary["unfinished"], games),
        ("Errors", summary["errors"], games),
        (f"Fights begun above {SURE_THING:.0%}", summary["sure_fights"], summary["fights"]),
        ("Scenes met in an earlier campaign", summary["repeated_scenes"], summary["scenes"]),
    ):
        yield f"{label:<44}{number:>6}{number / (out_of or 1):>7.0%}"
    for label, figure, form in (
        ("Mean score", summary["mean_score"], ".0f"),
        ("Mean blows suffered", summary["mean_blows"], ".1f"),
        (f"Median people met on {REGULAR_DAYS} days or more", summary["median_regulars"], "g"),
        ("Median scenes decided by an earlier choice", summary["median_consequences"], "g"),
        ("Moves in a median win", summary["median_moves_to_win"], "g"),
        ("  share in town", summary["town_share"], ".0%"),
        ("  days", summary["median_days_to_win"], "g"),
        ("  blows suffered", summary["median_winner_blows"], "g"),
        ("  Vitality", summary["median_winner_vitality"], "g"),
        ("  share of gold unspent", summary["unspent_share"], ".0%"),
    ):
        yield f"{label:<44}{'-' if figure is None else format(figure, form):>6}"
    for label, counts in (
        ("Most often killed by", Counter(result.cause for result in results if result.end == "died")),
        ("Winners most often had", Counter(summary["winners_gear"])),
        ("Winners most often learned", Counter(summary["winners_training"])),
        ("Winners most often won by", Counter(summary["winners_ways"])),
    ):
        if counts:
            yield f"{label} " + ", ".join(f"{key} ({number})" for key, number in counts.most_common(5))
