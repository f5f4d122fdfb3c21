"""What the book adds to the play screen: Previously, a question, and keeping a passage."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from game.campaigns.store import LoadedCampaign
from game.journal import writing
from game.journal.book.chapters import Contents
from game.journal.book.heroes import voice_of
from game.journal.models import Entry, Kind
from game.journal.wording import writing_today
from rules.campaign.game import Game
from rules.engine.events import load_events
from rules.prompts import prompt
from rules.story.book.choosing import weigh
from rules.story.book.telling import Teller
from rules.story.book.weights import NOTABLE, Book
from rules.story.tale.views import TaleView, tale_view
from rules.text.mentions import separated

AWAY = timedelta(days=1)
HIGHLIGHTS = 3
# The player's note to themselves is a thread of their own.
NEXT_TIME = "Next time"
KEPT = "passage.kept"


class Previously(NamedTuple):
    premise: str
    tale: TaleView | None
    highlights: list[str]
    note: str


def previously(loaded: LoadedCampaign) -> Previously | None:
    campaign, game = loaded.campaign, loaded.game
    if timezone.now() - campaign.played_at < AWAY:
        return None
    book, contents = game.ruleset.one(Book), Contents(campaign, game)
    last = contents.last
    recent = (each for each in contents.between(last.number - 1, last.number) if each.hero == last.hero)
    lines = [line for chapter in recent for line in contents.lines(chapter) if line.kind == Kind.LINE]
    notable = [line for line in lines if weigh(book, line) >= NOTABLE and not book.telling(line.code).quoted]
    best = sorted(sorted(notable, key=lambda line: weigh(book, line))[-HIGHLIGHTS:], key=lambda e: e.position)
    told = Teller(game, voice_of(campaign, game, last.hero), ()).tell(best, {})
    opening = campaign.entries.filter(turn=0).values_list("events", flat=True)[:HIGHLIGHTS]
    premise = (event.text for saved in opening for event in load_events(saved) if event.kind == "tale")
    return Previously(
        game.named(next(premise, "")),
        tale_view(game),
        [each.text for paragraph in told if paragraph.kind == "prose" for each in paragraph.told],
        next_time(loaded),
    )


def next_time(loaded: LoadedCampaign) -> str:
    notes = loaded.campaign.notes.filter(original=NEXT_TIME).exclude(closed=True)
    return next((writing_today(note.text, note.mentions, loaded.game.names) for note in notes), "")


def question(game: Game, codes: Iterable[str]) -> str:
    """For the weightiest of a move's lines that has one."""
    asking = [telling for telling in map(game.ruleset.one(Book).telling, codes) if telling.asks]
    return max(asking, key=lambda telling: telling.weight).asks if asking else ""


@transaction.atomic
def keep_passage(loaded: LoadedCampaign) -> Entry | None:
    """The prose on the stage, as a starred line. Keeping it twice keeps it once."""
    campaign, game = loaded.campaign, loaded.game
    text = separated([each for each in _prose(game) if each])
    entry = Entry(campaign=campaign, kind=Kind.LINE, code=KEPT, starred=True)
    entry.set_text(text)
    if not entry.text:
        return None
    kept = campaign.entries.filter(turn__gte=game.campaign.turn - 1, code=KEPT, text=entry.text).first()
    return kept or writing.insert(entry)


def _prose(game: Game) -> Sequence[str]:
    now = prompt(game)
    told = [event.text for event in game.recent if event.kind == "tale" and event.code != "fight.round"]
    return list(dict.fromkeys([*told, now.text]))
