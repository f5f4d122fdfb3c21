"""Fight odds beside icepool's.

Each figure is the CPU time of the first calculation in a fresh process, after loading and a collection,
and the median of several. Icepool gets each fight in its natural style:
a round as a function of dice, `repeat="inf"`.
"""

import gc
import json
import subprocess
import sys
from statistics import median
from time import process_time
from typing import NamedTuple

from tests.benchmarks.report import Figure, ms

RUNS = 5
TARGET = 2


class Foe(NamedTuple):
    name: str
    difficulty: int
    vitality: int
    heavy: bool = False
    resists: bool = False
    regenerates: bool = False
    # The difficulty of dodging its breath.
    breath: int = 0


class Case(NamedTuple):
    class_: str
    vitality: int
    foe: Foe
    many: int = 1
    stance: str = "attack"

    def __str__(self):
        guard = ", defensive" if self.stance == "defensive" else ""
        return f"{self.class_} ({self.vitality}{guard}) v {self.many} {self.foe.name}"


TROLL = Foe("troll", 4, 6, heavy=True)
HYDRA = Foe("hydra", 5, 6, heavy=True, regenerates=True)
ORC = Foe("orc", 4, 3)
TUNED = [Case("fighter", 3, TROLL), Case("fighter", 3, HYDRA), Case("fighter", 3, ORC, 3)]
UNTUNED = [
    Case("bard", 3, Foe("goblin", 3, 2)),
    Case("fighter", 5, Foe("knight", 5, 7), stance="defensive"),
    Case("wizard", 6, Foe("earth elemental", 5, 7, resists=True)),
    Case("fighter", 8, Foe("chimera", 6, 5, heavy=True, breath=6)),
    Case("fighter", 8, Foe("bear", 5, 5, heavy=True), 2),
    Case("fighter", 12, HYDRA, 3),
]
CASES = [*TUNED, *UNTUNED]


def with_icepool(case):
    """Whatever a round can do is put into one die beforehand, which is the quickest way that we found."""
    from icepool import Die, d6

    gc.collect()
    began = process_time()
    foe, fighter, defensive = case.foe, case.class_ == "fighter", case.stance == "defensive"
    attack = d6.highest(1 + fighter + defensive) >= foe.difficulty
    coin = d6 >= 4
    blow = coin.if_else(1, 2) if foe.heavy else 1
    # What the exchange costs the hero, or -1 for a hit on the foe.
    swing = attack.if_else(coin.if_else(-1, 0) if defensive or foe.resists else -1, blow)
    if foe.regenerates:
        extra = [coin]
    elif foe.breath:
        extra = [d6.highest(1 + fighter) < foe.breath]
    else:
        extra = []

    def duel(state, swing, special=False, crowd=0):
        hero, left, target = state
        if not hero or not left:
            return state
        hero, target = hero - max(swing, 0) - crowd, target - (swing < 0)
        if not target:
            left, target = left - 1, foe.vitality
        elif special and foe.breath:
            hero -= 1
        elif special and swing < 0:
            target += 1
        return (hero, left, target) if hero > 0 else (0, 0, 0)

    start = Die([(case.vitality, case.many, foe.vitality)])
    if case.many == 1:
        end = start.map(duel, swing, *extra, star=False, repeat="inf")
    else:
        crowds = [others @ attack.if_else(0, blow) for others in range(case.many)]

        def brawl(state, swing, special=False):
            if state[1] < 2:
                return duel(state, swing, special)
            return crowds[state[1] - 1].map(lambda crowd: duel(state, swing, special, crowd), star=False)

        end = start.map(brawl, swing, *extra, star=False, repeat="inf")
    return float(1 - end.marginals[0].probability(0)), process_time() - began


def with_scrawl(case):
    from rules.combat.monsters import Monster
    from rules.content.ruleset import STANDARD
    from rules.hero.items import ItemKind
    from rules.odds import fight_odds

    # Reading the data files is part of starting up, like the imports.
    assert STANDARD[Monster] and STANDARD[ItemKind]
    gc.collect()
    began = process_time()
    odds = fight_odds(case.class_, [case.foe.name] * case.many, vitality=case.vitality, stance=case.stance)
    return odds.chance, process_time() - began


def cold(side, number):
    command = [sys.executable, "-m", "tests.benchmarks.odds", side, str(number)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def run(bench, report):
    repeats, cases = (1, TUNED[:1]) if bench.quick else (RUNS, CASES)

    def rows():
        for number, case in enumerate(cases):
            runs = [(*cold("icepool", number), *cold("scrawl", number)) for _ in range(repeats)]
            expected, theirs, win, ours = map(median, zip(*runs, strict=True))
            assert abs(win - expected) < 1e-9, f"{case}: icepool gives {expected}, and scrawl {win}"
            yield [case, f"{win:.6f}", ms(theirs), ms(ours), Figure(theirs / ours, TARGET, at_least=True)]

    method = "CPU time of the first calculation in a fresh process. The two agree to nine places."
    report.table("Odds", method, ["Fight", "Win", "Icepool", "SCRAWL", "Faster by"], rows())


if __name__ == "__main__":
    side = {"icepool": with_icepool, "scrawl": with_scrawl}[sys.argv[1]]
    print(json.dumps(side(CASES[int(sys.argv[2])])))
