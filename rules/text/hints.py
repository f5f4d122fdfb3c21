"""A move's stakes, as the line under its label."""

from collections.abc import Iterable, Iterator, Sequence

from rules.engine.stakes import Amounts, Check, Prize, Stakes, Trouble, Worst
from rules.text.grammar import amounts, listed
from rules.text.mentions import flowing, sentence

_PRIZES: dict[Prize, str] = {
    "victory": "the whole tale",
    "time": "time against the next blow",
    "fate": "Fate",
    "spell": "a spell",
    "xp": "XP",
    "cure": "a cure",
    "will": "Will",
    "boon": "a boon",
}
# A note names these more exactly.
_IN_THE_NOTE = ("training", "reprieve")
# Each as a certainty, and as it follows "Risks".
_TROUBLES = {
    "fight": ("you fight {}", "a fight with {}"),
    "meeting": ("you will meet {}", "meeting {}"),
    "trap": ("you walk into a trap", "a trap"),
    "condition": ("the price is {}", "{}"),
    "item": ("you lose your {}", "losing your {}"),
    "lost": ("you get lost", "getting lost"),
    "company": ("you will be heard", "being heard"),
    "alarm": ("alarm +{}", "alarm +{}"),
    "deadline": ("too late for “{}”", "missing “{}”"),
    "blow": ("the blow falls on {} meanwhile", "the blow falling on {}"),
    "hunger": ("you go without food", "going without food"),
}
# It is behind every unexplored door, so it is told only by what it could take.
_HIDDEN_TRAP = Trouble("hidden-trap")


def hint(stakes: Stakes, worst: Worst, note: str) -> str:
    """What it costs, the roll, what it is for and what could go wrong. `note` says what numbers cannot."""
    check = stakes.check
    rolled = bool(check and not check.automatic)
    proviso = ", if you succeed" if rolled else ""
    paid = [*amounts(stakes.price), *(f"uses your {noun}" for noun in stakes.uses)]
    prizes: Sequence[Prize] = ("victory",) if "victory" in stakes.prizes else stakes.prizes
    gains = [*amounts(stakes.gain), *(_PRIZES.get(p, p) for p in prizes if p not in _IN_THE_NOTE)]
    uncertain = rolled or any(trouble.kind in ("fight", "meeting") for trouble in stakes.troubles)
    parts = (
        listed(paid),
        roll(check) if check else "",
        note,
        _clause("Could win" if uncertain else "Wins" if "victory" in prizes else "Brings", gains),
        _clause("Costs", amounts(stakes.toll), proviso),
        *(_TROUBLES[each.kind][0].format(each.name) + proviso for each in stakes.troubles),
        _clause("Risks", _risks(stakes)),
        _clause(
            "A trap could take" if _HIDDEN_TRAP in stakes.dangers else "At worst",
            amounts(_unsaid(stakes, worst)),
        ),
    )
    *others, last = [sentence(part) for part in parts if part] or [""]
    return flowing(". ".join([*(part.removesuffix(".") for part in others), last]))


def roll(check: Check) -> str:
    if check.automatic:
        return f"No roll needed, thanks to your {check.automatic}"
    return f"{check.name} {check.needed}+ on {dice(check)}"


def dice(check: Check) -> str:
    hindered = f" ({', '.join(check.hindrances).lower()})" if check.hindrances else ""
    return f"{check.dice} {'die' if check.dice == 1 else 'dice'}{hindered}"


def price(cost: Amounts) -> str:
    return listed(amounts(cost))


def _risks(stakes: Stakes) -> Iterator[str]:
    if stakes.risk:
        yield f"losing {listed(amounts(stakes.risk))}"
    for danger in stakes.dangers:
        if danger.kind == "fight" and not danger.name:
            yield "a fight"
        elif danger != _HIDDEN_TRAP:
            yield _TROUBLES[danger.kind][1].format(danger.name)


def _unsaid(stakes: Stakes, worst: Worst) -> Amounts:
    """The figures of the worst case that are higher than the stakes admit."""
    price, toll, risk = stakes.price, stakes.toll, stakes.risk

    def beyond(most: int, paid: int, *either: int) -> int:
        return most if most > paid + max(either) else 0

    return Amounts(
        vitality=beyond(worst.vitality, price.vitality, toll.vitality, risk.vitality),
        will=beyond(worst.will, price.will, toll.will, risk.will),
        days=beyond(worst.days, price.days, toll.days, risk.days),
    )


def _clause(verb: str, things: Iterable[str], ending: str = "") -> str:
    words = listed(things)
    return f"{verb} {words}{ending}" if words else ""
