"""The tools for playing without a referee. Each logs what it says; none is a move, so undo leaves it be."""

import re
from contextlib import suppress
from random import SystemRandom

from django.core.exceptions import ValidationError

from game.campaigns import store
from game.campaigns.models import Campaign
from game.journal import writing
from game.journal.forms import MAX_QUESTION, LineField
from game.journal.lookup import lately_linked
from game.journal.models import Entry, Kind
from rules.campaign.game import Game
from rules.engine.events import Event, Roll
from rules.story.oracle import questions
from rules.story.oracle.dice import DiceError, DiceRoll, DieSource, parse_dice, roll_dice
from rules.story.oracle.sparks import spark, spark_tables
from rules.story.oracle.tables import TableRoll
from rules.story.own import events
from rules.text.mentions import joined

CHANCE: DieSource = SystemRandom()
# One sentence that a yes or a no would answer. Any other question is somebody's prose.
_QUESTION = re.compile(
    r"(am|is|are|was|were|do|does|did|has|have|had|can|could|will|would|shall|should|must|might|may)(n['’]t)?"
    rf" [^.!?\n]{{1,{MAX_QUESTION - 12}}}\?",
    re.IGNORECASE,
)


def take_typed(campaign: Campaign, text: str, likelihood: questions.Likelihood | None = None) -> Entry:
    """What was typed in the one box: prose, a question or dice. With a likelihood, its last line is asked."""
    if likelihood:
        prose, _, question = text.rpartition("\n")
        question = LineField("A question", MAX_QUESTION, required=False).clean(question)
        if prose.strip():
            writing.write(campaign, prose.strip())
        return ask_oracle(campaign, question, likelihood)
    if _QUESTION.fullmatch(text):
        return ask_oracle(campaign, text, "even")
    with suppress(DiceError):
        if "\n" not in text and not parse_dice(text).label:
            return roll_freely(campaign, text)
    return writing.write(campaign, text)


def ask_oracle(campaign: Campaign, question: str, likelihood: questions.Likelihood) -> Entry:
    answer = questions.ask(likelihood, CHANCE)
    first, second = answer.dice
    odds = Event("roll", f"Odds: {likelihood}", roll=Roll((first,), first, questions.YES_FROM[likelihood]))
    rider = Event("roll", "The twist: “but” on a 1, “and” on a 6", roll=Roll((second,), second))
    said = answer.text
    if first == second and first <= (game := store.open_campaign(pk=campaign.pk).game).campaign.own.tension:
        said = joined([said, " " if answer.rider else ". ", "Event: ", _event(campaign, game)])
    return _log(campaign, Kind.ORACLE, question or f"Is it so? ({likelihood})", said, odds, rider)


def roll_spark(campaign: Campaign, table: str) -> Entry:
    """`table` is a spark table, or "event"."""
    if table == "event":
        game = store.open_campaign(pk=campaign.pk).game
        return _log(campaign, Kind.TABLE, "Random event", _event(campaign, game))
    if table not in spark_tables():
        raise ValidationError("There is no such table of sparks.")
    return log_table_roll(campaign, spark(table, CHANCE))


def _event(campaign: Campaign, game: Game) -> str:
    """`game` is a copy that is never saved."""
    events.keep_in_mind(game, lately_linked(campaign))
    return game.say(
        events.random_event(game, lambda _, options: options[CHANCE.randint(1, len(options)) - 1])
    )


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


def _log(campaign: Campaign, kind: str, asked: str, answer: str, *dice: Event) -> Entry:
    return writing.add(campaign, kind, joined([" ".join(asked.split()), "\n", answer]), dice)
