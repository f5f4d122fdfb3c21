"""Roll on the treasure tables."""

import json
from argparse import ArgumentParser, Namespace
from secrets import token_hex

from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.engine.words import UnknownName, named
from rules.hero.classes import HeroClass
from rules.hero.hero import Hero
from rules.text.grammar import listed
from rules.text.mentions import sentence
from rules.treasure.finds import Find, roll_whole
from scrawl_site.errors import Problem

MOST_ROLLS = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--class",
        dest="class_",
        metavar="CLASS",
        default="fighter",
        help="decides who can use scrolls, wands and staves (default: fighter)",
    )
    parser.add_argument("--rolls", type=int, default=1, help="how many rolls to make (default: 1)")
    parser.add_argument("--seed", help="any word or number, to get the same rolls again")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: Namespace) -> int:
    try:
        calling = named(args.class_, STANDARD[HeroClass], "class")
    except UnknownName as unknown:
        raise Problem(str(unknown)) from None
    if not 1 <= args.rolls <= MOST_ROLLS:
        raise Problem(f"--rolls must be from 1 to {MOST_ROLLS:,}.")
    hero = Hero(calling.name, calling.id, fate=0)
    seed = token_hex(16) if args.seed is None else args.seed
    finds = (roll_whole(Referee(Dice(f"{seed}/{number}")), hero) for number in range(args.rolls))
    if args.json:
        print(json.dumps([{"kind": find.kind, "name": _name(find), "gold": find.gold} for find in finds]))
    else:
        for find in finds:
            print(f"{find.kind:<11} {sentence(listed(find.phrases))}")
    return 0


def _name(find: Find) -> str:
    return listed(item.name for item in find.items) or sentence(find.kind or "")
