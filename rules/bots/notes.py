"""What the careful bot remembers between moves."""

from collections import Counter
from dataclasses import dataclass, field

from rules.bots.temper import CAREFUL, Temper
from rules.world.hexes import Hex


@dataclass
class Notes:
    temper: Temper = CAREFUL
    here: Hex | None = None
    goal: Hex | None = None
    # What has been seen to since coming to this hex, and how often each button has been pressed here.
    done: set[str] = field(default_factory=set)
    pressed: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Places not worth going back to before a day.
    shunned: dict[Hex, int] = field(default_factory=dict)
    # The last day in each settlement.
    called: dict[Hex, int] = field(default_factory=dict)
    # How often the hero has backed away from something in each hex.
    balked: Counter[Hex] = field(default_factory=Counter)
    # The gold and gems in hand on last leaving a moot hall, and a market.
    left_hall_with: int = 0
    left_market_with: int = 0
    # The ways that a ferry runs, and the lessons that each settlement's trainers turned out not to give.
    ferries: set[tuple[Hex, Hex]] = field(default_factory=set)
    untaught: set[tuple[Hex, str]] = field(default_factory=set)

    def arrive(self, spot: Hex) -> None:
        if spot != self.here:
            self.here, self.done, self.pressed = spot, set(), Counter()

    def once(self, errand: str) -> bool:
        """True the first time that it is asked in this hex."""
        fresh = errand not in self.done
        self.done.add(errand)
        return fresh
