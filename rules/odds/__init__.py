"""Exact odds, from the very code that runs a fight.

`branching` runs a rule down every path of its dice, `watching` notices what it looks at, `steps` remembers
what each step does to a position, `chain` strings the steps into rounds, and `solving` finds the chance of
winning, cycles included.
"""

from rules.odds import treasure
from rules.odds.fights import FightOdds, Odds, fight_odds, win_chance
from rules.odds.prospects import Outlook, outlook

__all__ = ["FightOdds", "Odds", "Outlook", "fight_odds", "outlook", "treasure", "win_chance"]
