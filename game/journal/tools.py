"""The tools for playing without a referee. Each logs what it says; none is a move, so undo leaves it be."""

from random import SystemRandom

from game.campaigns.models import Campaign
from game.journal import writing
from game.journal.models import Entry, Kind
from rules.engine.events import Event, Roll
from rules.story.oracle import questions
from rules.story.oracle.dice import DiceRoll, DieSource, roll_dice
from rules.story.oracle.tables import TableRoll

CHANCE: DieSource = SystemRandom()


def ask_oracle(campaign: Campaign, question: str, likelihood: questions.Likelihood) -> Entry:
    answer = questions.ask(likelihood, CHANCE)
    first, second = answer.dice
    odds = Event("roll", f"Odds: {likelihood}", roll=Roll((first,), first, questions.YES_FROM[likelihood]))
    rider = Event("roll", "The twist: “but” on a 1, “and” on a 6", roll=Roll((second,), second))
    return _log(campaign, Kind.ORACLE, question or f"Is it so? ({likelihood})", answer.text, odds, rider)


def roll_freely(campaign: Campaign, dice: str) -> Entry:
    """Raises DiceError."""
    roll = roll_dice(dice, CHANCE)
    return _log(campaign, Kind.DICE, f"{roll.expression} {roll.label}", str(roll.total), _workings(roll))


def log_table_roll(campaign: Campaign, rolled: TableRoll) -> Entry:
    """For sparks, and for any other app's random tables."""
    answer = f"{rolled.text} ({rolled.note})" if rolled.note else rolled.text
    return _log(campaign, Kind.TABLE, rolled.table, answer, _workings(rolled.roll))


def _workings(roll: DiceRoll) -> Event:
    faces = ", ".join(f"{die.face} dropped" if die.dropped else str(die.face) for die in roll.dice)
    total = f"{roll.expression}={roll.total}"
    return Event("note", total if faces == str(roll.total) else f"{total} ({faces})")


def _log(campaign: Campaign, kind: str, asked: str, answer: str, *events: Event) -> Entry:
    return writing.add(campaign, kind, f"{' '.join(asked.split())}\n{answer}", events)
