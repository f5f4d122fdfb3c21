"""Let a bot play whole campaigns, and count how they end."""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing import Pool
from signal import SIG_IGN, SIGINT, signal
from typing import get_args

from tqdm import tqdm

from rules.bots.simulation import BotName, Result, Trial, run_trial, summarise
from rules.campaign.house_rules import Travel
from rules.content.ruleset import STANDARD
from rules.hero.classes import HeroClass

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
    add("--json", action="store_true", help="print the result as JSON")


def run(args: Namespace) -> int:
    seeds = (f"{args.seed}-{number}" for number in range(1, args.games + 1))
    trials = [Trial(args.class_, seed, args.bot, args.travel, args.successor) for seed in seeds]
    results = list(
        tqdm(_play(trials), STANDARD[HeroClass][args.class_].name, len(trials), unit="game", file=sys.stderr)
    )
    failures = [result for result in results if result.end == "error"]
    for result in failures:
        print(f"scrawl: world {result.seed}, move {result.moves + 1}: {result.cause}", file=sys.stderr)
    print(json.dumps(summarise(results)) if args.json else "\n".join(_table(results)))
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
    yield f"{'Games':<34}{len(results):>6}"
    for key, label in (
        ("alive_day_10", "Alive on day 10, having delved"),
        ("won", "Won"),
        ("died", "Died"),
        ("unfinished", "Unfinished"),
        ("errors", "Errors"),
    ):
        number = summary[key]
        assert isinstance(number, int)
        yield f"{label:<34}{number:>6}{number / len(results):>7.0%}"
    yield f"{'Moves in a median win':<34}{summary['median_moves_to_win'] or '-':>6}"
    killers = Counter(result.cause for result in results if result.end == "died").most_common(5)
    if killers:
        yield "Most often killed by " + ", ".join(f"{cause} ({number})" for cause, number in killers)
