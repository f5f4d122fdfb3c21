"""The book's chapters. Finished ones are stored now and then; the rest are cut afresh for each reader."""

from collections.abc import Iterator
from itertools import islice

from django.db import transaction
from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from game.campaigns.models import Campaign
from game.journal.book import folding
from game.journal.models import Chapter, Entry, Kind, before, onward
from rules.campaign.game import Game
from rules.story.book.choosing import may_be_told, sentence_keys
from rules.story.book.cutting import Cut, Position, cut, title_of
from rules.story.book.weights import Book, JournalLine
from rules.text.mentions import from_json, hero_ref, to_json

# Chapters are stored on one move in so many, which leaves the others as quick as they were.
STORE_EVERY = 25
# How far back the book looks for a sentence or a title that it has used.
REMEMBERED = 40
# The end of the chapter that is being played.
OPEN = 2**31 - 1
_KINDS = ("line", "writing", "chapter")
_AT_ONCE = 20


class Contents:
    """A campaign's chapters, at a cost that does not depend on their number."""

    def __init__(self, campaign: Campaign, game: Game) -> None:
        self.campaign, self.game = campaign, game
        self._stored = campaign.chapters.defer("said", "words", "lines")
        self._lines: dict[int, list[JournalLine]] = {}
        self.fresh: list[Chapter] = []
        for chapter, lines in _unstored(campaign, game):
            self.fresh.append(chapter)
            self._lines = {**dict(list(self._lines.items())[-2:]), chapter.number: lines}
        self.last = self.fresh[-1]

    def __iter__(self) -> Iterator[Chapter]:
        yield from self._stored.filter(number__lt=self.fresh[0].number).iterator(_AT_ONCE)
        yield from self.fresh

    def numbered(self, number: int) -> Chapter | None:
        if number >= self.fresh[0].number:
            return next((each for each in self.fresh if each.number == number), None)
        return self._stored.filter(number=number).first()

    def holding(self, position: Position) -> Chapter:
        """Or the first, for what came before everything."""
        begun = [each for each in self.fresh if (each.turn, each.rank) <= position]
        later = self._stored.filter(end_turn__gte=position[0]).order_by("end_turn", "number")
        found = begun[-1:] or later.exclude(end_turn=position[0], end_rank__lte=position[1])[:1]
        return next(iter(found), self.fresh[0])

    def between(self, first: int, last: int) -> list[Chapter]:
        stored = self._stored.filter(number__range=(first, min(last, self.fresh[0].number - 1)))
        return [*stored, *(each for each in self.fresh if first <= each.number <= last)]

    def of_hero(self, ref: str) -> list[Chapter]:
        return [*self._stored.filter(hero=ref), *(each for each in self.fresh if each.hero == ref)]

    def title(self, chapter: Chapter) -> str:
        return self.game.named(from_json(chapter.title))

    def lines(self, chapter: Chapter) -> list[JournalLine]:
        """Its story, without what has been removed."""
        lines = self._lines.get(chapter.number) or _read(entries_of(self.campaign, chapter), self.game)
        return [line for line in lines if not line.hidden and line.kind != Kind.CHAPTER]

    def said_before(self, chapter: Chapter) -> set[str]:
        numbers = range(chapter.number - REMEMBERED, chapter.number)
        stored = self.campaign.chapters.filter(number__gte=numbers.start, number__lt=numbers.stop)
        fresh = (each.said for each in self.fresh if each.number in numbers)
        return set(" ".join([*stored.values_list("said", flat=True), *fresh]).split())


def entries_of(campaign: Campaign, chapter: Chapter) -> QuerySet[Entry]:
    return campaign.entries.filter(
        onward(chapter.turn, chapter.rank), before(chapter.end_turn, chapter.end_rank)
    )


def store_finished(campaign: Campaign, game: Game) -> None:
    """Stores the finished chapters, and what a search needs of them."""
    finished = (chapter for chapter, _ in _unstored(campaign, game) if chapter.end_turn != OPEN)
    # Read whole, because SQLite cannot wait for the write lock while a read is open.
    waiting = iter(list(finished))
    while batch := list(islice(waiting, _AT_ONCE)):
        for chapter in batch:
            chapter.words, chapter.lines = folding.index(entries_of(campaign, chapter))
        Chapter.objects.bulk_create(batch, ignore_conflicts=True)
    for chapter in list(campaign.chapters.filter(words="").defer("said", "lines")[:_AT_ONCE]):
        chapter.words, chapter.lines = folding.index(entries_of(campaign, chapter))
        chapter.save(update_fields=["words", "lines"])


def forget(campaign: Campaign, turn: int) -> None:
    """The chapters that this move, or any after it, had a part in ending."""
    latest = campaign.entries.filter(turn__lt=turn, kind__in=_KINDS).values_list("turn", flat=True).last()
    campaign.chapters.filter(end_turn__gte=latest or 0).delete()


def make_room(campaign: Campaign, after: Entry) -> None:
    """The entries that follow this one in its move have each gone up a rank."""
    around = campaign.chapters.filter(end_turn__gte=after.turn, turn__lte=after.turn)
    around.filter(turn=after.turn, rank__gt=after.rank).update(rank=F("rank") + 1)
    around.filter(end_turn=after.turn, end_rank__gt=after.rank).update(end_rank=F("end_rank") + 1)


@transaction.atomic
def retitle(contents: Contents, chapter: Chapter, title: str) -> None:
    """An empty title puts the book's own back. It is an entry, so undo and a campaign's file keep it."""
    campaign, entries = contents.campaign, entries_of(contents.campaign, chapter)
    if not entries.filter(kind=Kind.CHAPTER).update(text=title):
        where = {"turn": chapter.turn, "rank": chapter.rank, "day": chapter.first_day, "hex": 0}
        Entry.objects.bulk_create([Entry(campaign=campaign, kind=Kind.CHAPTER, text=title, **where)])
    again = Cut((chapter.turn, chapter.rank), chapter.hero, title, contents.lines(chapter))
    campaign.chapters.filter(number=chapter.number).update(title=to_json(title_of(contents.game, again, ())))


def _unstored(campaign: Campaign, game: Game) -> Iterator[tuple[Chapter, list[JournalLine]]]:
    recent = campaign.chapters.reverse().values_list("number", "end_turn", "end_rank", "hero", "title")
    stored = list(recent[: REMEMBERED // 2])
    number, turn, rank, hero, _ = stored[0] if stored else (0, 0, 0, hero_ref(0), "")
    titles = [game.named(from_json(each[-1])) for each in reversed(stored)]
    book = game.ruleset.one(Book)
    for each in cut(game, _read(campaign.entries.filter(onward(turn, rank)), game), (turn, rank), hero):
        number += 1
        titles = [*titles[-REMEMBERED // 2 :], title_of(game, each, titles)]
        days = [line.day for line in each.lines] or [game.hero.day]
        end_turn, end_rank = each.end or (OPEN, 0)
        chapter = Chapter(
            campaign=campaign,
            number=number,
            turn=each.start[0],
            rank=each.start[1],
            end_turn=end_turn,
            end_rank=end_rank,
            first_day=min(days),
            last_day=max(days),
            hero=each.hero,
            title=to_json(titles[-1]),
            said=" ".join(dict.fromkeys(sentence_keys(book, each.lines))) if each.end else "",
        )
        yield chapter, each.lines


def _read(entries: QuerySet[Entry], game: Game) -> Iterator[JournalLine]:
    """A title shares its position with the chapter's first entry, and is newer, so it comes first."""
    book = game.ruleset.one(Book)
    rows = entries.filter(kind__in=_KINDS).order_by("turn", "rank", "-id")
    rows = rows.annotate(reworded=ExpressionWrapper(Q(earlier__isnull=False), BooleanField()))
    columns = ("id", "turn", "rank", "day", "hex", "kind", "hidden", "starred", "reworded")
    for *head, text, mentions, code, facts, about in rows.values_list(
        *columns, "text", "mentions", "code", "facts", "about"
    ).iterator(500):
        values = {name: tuple(v) if isinstance(v, list) else v for name, v in (facts or {}).items()}
        # The player's writing keeps its very letters, so its mentions are looked up when it is drawn.
        line = JournalLine._make([*head, text, code, values, tuple(about or ())])
        # Most lines are never told, and are spared the work too.
        tellable = line.kind == "line" and mentions and may_be_told(book, line)
        yield line._replace(text=from_json(mentions)) if tellable else line
