"""Work out the exact chance of winning a fight."""

import json
from argparse import ArgumentParser, Namespace
from time import perf_counter

from rules.engine.words import UnknownName
from rules.odds import fight_odds
from rules.odds.fights import STANCES
from scrawl_site.errors import Problem

ASSUMES = (
    "It assumes no armour, no opening action and nothing spent, with the first living foe as the target."
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--class", dest="class_", metavar="CLASS", required=True, help="the hero's class")
    add("--foe", action="append", metavar="NAME", required=True, help="a monster; repeat it for a group")
    add("--vitality", type=int, default=3, metavar="N", help="the hero's Vitality (default: 3)")
    add("--will", type=int, default=3, metavar="N", help="the hero's Will (default: 3)")
    add("--weapon", default="sword", help="any weapon in the market, or fists (default: sword)")
    add("--stance", default="attack", metavar="|".join(STANCES), help="kept throughout (default: attack)")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: Namespace) -> int:
    began = perf_counter()
    try:
        odds = fight_odds(
            args.class_,
            args.foe,
            vitality=args.vitality,
            will=args.will,
            weapon=args.weapon,
            stance=args.stance,
        )
    except (UnknownName, ValueError) as error:
        raise Problem(str(error)) from None
    seconds = perf_counter() - began
    if args.json:
        print(
            json.dumps({"win": odds.chance, "exact": odds.exact, "margin": odds.margin, "seconds": seconds})
        )
    elif odds.exact:
        print(f"Chance of winning: {odds.chance * 100:.6g}% (exact)\n{ASSUMES}")
    else:
        basis = f"an estimate from {odds.trials:,} fights, within {odds.margin:.1%} or so"
        print(f"Chance of winning: {odds.text} ({basis})\n{ASSUMES}")
    return 0
