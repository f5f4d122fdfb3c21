"""One search over the journal, its dice, the chapters' titles and the notes."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from game.campaigns.models import Campaign
from game.journal.book import folding
from game.journal.book.chapters import entries_of
from game.journal.book.folding import fold
from game.journal.models import Chapter, Entry, Kind, before, onward
from game.journal.notebook import Notebook
from game.journal.subjects import SORTS, Subject
from game.journal.timeline import PAGE, EntryRow
from rules.engine.events import load_events
from rules.story.book.cutting import Position
from rules.text.mentions import Names, renamed
from rules.text.spelling import spelt

# How many renamed things one word of a search may stand for.
MOST_RENAMED = 5
MOST_SUBJECTS = 20
_AT_ONCE = 500


class Search:
    """For entries that hold every word. A word of a new name also finds lines written under the old one."""

    def __init__(self, campaign: Campaign, names: Names, query: str) -> None:
        self.campaign, self.names = campaign, names
        self.words = list(dict.fromkeys(fold(query).split()))
        self._spellings = [
            [
                word,
                *[folding.ref_token(ref) for ref, name in names.items() if word in fold(name)][:MOST_RENAMED],
            ]
            for word in self.words
        ]

    def finds(self, text: str) -> bool:
        folded = fold(text)
        return all(word in folded for word in self.words)

    def narrow(
        self, entries: QuerySet[Entry], start: Position | None, end: Position | None
    ) -> QuerySet[Entry]:
        """To a little more than a page: those from `start` on, or else the last before `end`."""
        beyond = entries.filter(onward(*start)) if start else entries.filter(before(*end)) if end else entries
        found: list[int] = []
        unchecked: list[int] = []
        for lines in self._indexes(start, end):
            unchecked += self._hits(lines)
            if len(found) + len(unchecked) > PAGE:
                found += _among(beyond, unchecked)
                unchecked = []
            if len(found) > PAGE:
                break
        found += _among(beyond, unchecked)
        return Entry.objects.filter(pk__in=found)

    def subjects(self, notebook: Notebook) -> list[Subject]:
        every = (each for about in SORTS.values() for each in notebook.all(about))
        found = [each for each in every if self.finds(f"{each.called} {each.original} {each.text}")]
        return sorted(found, key=lambda subject: not subject.text)[:MOST_SUBJECTS]

    def titles(self) -> list[tuple[int, int, str]]:
        """Where each chapter with such a title begins, and the title."""
        stored = self.campaign.chapters.values_list("turn", "rank", "title")
        given = self._unstored().filter(kind=Kind.CHAPTER).values_list("turn", "rank", "text")
        titles = ((turn, rank, spelt(title, self.names)) for turn, rank, title in (*stored, *given))
        return [each for each in titles if self.finds(each[2])][:MOST_SUBJECTS]

    def in_dice(self, rows: list[EntryRow]) -> dict[int, str]:
        """For each line that was found by its dice, what they said."""
        unseen = {row.id: row for row in rows if not self.finds(row.today(self.names))}
        saved = Entry.objects.filter(pk__in=unseen, kind=Kind.LINE).values_list("pk", "events")
        found = {}
        for key, events in saved:
            texts = (renamed(event.text, self.names) for event in load_events(events))
            found[key] = next((text for text in texts if any(w in fold(text) for w in self.words)), "")
        return found

    def _hits(self, lines: str) -> list[int]:
        first, *others = self._spellings or [["\t"]]
        found = list(dict.fromkeys(line for each in first for line in _lines_with(each, lines)))
        for spellings in others:
            found = list(dict.fromkeys(line for each in spellings for line in found if each in line))
        # A number may have matched only the id.
        parted = (line.partition("\t") for line in found)
        whole = (key for key, _, words in parted if all(any(s in words for s in e) for e in self._spellings))
        return list(dict.fromkeys(map(int, whole)))

    def _unstored(self) -> QuerySet[Entry]:
        stored = self.campaign.chapters.values_list("end_turn", "end_rank").last() or (0, 0)
        return self.campaign.entries.filter(onward(*stored))

    def _indexes(self, start: Position | None, end: Position | None) -> Iterator[str]:
        """Of the chapters that have every word somewhere, in the order of reading."""
        campaign, unstored = self.campaign, self._unstored()
        every = Q()
        for spellings in self._spellings:
            every &= reduce(or_, (Q(words__contains=each) for each in spellings))
        # Without "campaign", Django would fetch it for each chapter with a query of its own.
        likely = campaign.chapters.filter(every | Q(words="")).only(
            "campaign", "turn", "rank", "end_turn", "end_rank", "lines"
        )
        if start:
            likely = likely.filter(end_turn__gte=start[0])
        else:
            likely = (likely.filter(turn__lte=end[0]) if end else likely).reverse()
            yield folding.index(unstored)[1]
        yield from (self._lines(chapter) for chapter in likely.iterator(10))
        if start:
            yield folding.index(unstored)[1]

    def _lines(self, chapter: Chapter) -> str:
        return chapter.lines or folding.index(entries_of(self.campaign, chapter))[1]


def _lines_with(word: str, lines: str) -> Iterator[str]:
    """Without splitting them all, which costs more than the search."""
    end = 0
    while (at := lines.find(word, end)) >= 0:
        end = lines.find("\n", at)
        end = len(lines) if end < 0 else end
        yield lines[lines.rfind("\n", 0, at) + 1 : end]


def _among(entries: QuerySet[Entry], keys: list[int]) -> list[int]:
    batches = (keys[at : at + _AT_ONCE] for at in range(0, len(keys), _AT_ONCE))
    return [
        key
        for batch in batches
        for key in entries.filter(pk__in=batch).order_by().values_list("pk", flat=True)
    ]
