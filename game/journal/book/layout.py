"""Everything that one chapter shows, on its page, on paper and in the vault."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import Q
from django.utils.safestring import SafeString

from game import drawing
from game.campaigns import store
from game.campaigns.models import Campaign
from game.drawing.portraits import face_in
from game.journal.book.chapters import OPEN, Contents, entries_of
from game.journal.book.heroes import face_of, voice_of
from game.journal.markdown import LinkRefs
from game.journal.models import Chapter, Entry, Kind
from game.journal.wording import writing_and_links
from rules.campaign.fog import map_view
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.engine.events import Event, Roll, load_events
from rules.story.book.choosing import along_the_way, choose, weigh
from rules.story.book.sentences import Voice
from rules.story.book.telling import Change, Paragraph, Teller
from rules.story.book.weights import MOMENTOUS, NOTABLE, Book, JournalLine
from rules.text.grammar import day_span
from rules.text.mentions import sentence
from rules.world.hexes import Hex, column_row, hex_at

MOST_CAST = 6
MOST_CHANGES = 8
_MAP_RADII = (2, 3)
# Somebody whom the chapter names comes before anybody who was only along the way.
_TOLD = 1000
# Below the first, a roll was not in doubt.
_HARD = 4
_BOOKKEEPING = ("fight.half-xp-roll",)


class CastMember(NamedTuple):
    ref: str
    name: str
    note: str
    picture: SafeString


class CloseRoll(NamedTuple):
    """A roll that only just came off, and the line that it led to."""

    line: int
    purpose: str
    roll: Roll


@dataclass
class Layout:
    chapter: Chapter
    title: str
    gist: str
    voice: Voice
    paragraphs: list[Paragraph]
    # The player's writing with today's names, and its links, by id.
    writing: dict[int, tuple[str, LinkRefs]]
    along_the_way: str
    closest: CloseRoll | None
    cast: list[CastMember]
    changes: list[Change]
    lines: list[JournalLine]

    @property
    def days(self) -> str:
        return day_span(self.chapter.first_day, self.chapter.last_day)

    @property
    def unfinished(self) -> bool:
        return self.chapter.end_turn == OPEN

    @property
    def route(self) -> tuple[Hex, ...]:
        spots = [line.hex for line in self.lines if line.hex]
        return tuple(spot for at, spot in enumerate(spots) if not at or spot != spots[at - 1])


def lay_out(contents: Contents, chapter: Chapter) -> Layout:
    campaign, game = contents.campaign, contents.game
    lines, said = contents.lines(chapter), contents.said_before(chapter)
    chosen, voice = choose(game, lines, said), voice_of(campaign, game, chapter.hero)
    told = {line.id for line in chosen}
    behind = _behind(campaign, game, chapter, lines, told)
    teller, book = Teller(game, voice, said), game.ruleset.one(Book)
    written = [line.id for line in chosen if line.kind == Kind.WRITING]
    writing = Entry.objects.filter(pk__in=written).values_list("pk", "text", "mentions")
    return Layout(
        chapter=chapter,
        title=contents.title(chapter),
        gist=teller.gist([line for line in lines if line.id in told or weigh(book, line) >= MOMENTOUS]),
        voice=voice,
        paragraphs=teller.tell(chosen, behind),
        writing={key: writing_and_links(text, mentions, game.names) for key, text, mentions in writing},
        along_the_way=along_the_way(game, [line for line in lines if line.id not in told]),
        closest=_closest(game, behind),
        cast=_cast(campaign, game, chapter, lines, told, voice),
        changes=teller.changes(lines)[:MOST_CHANGES],
        lines=lines,
    )


def route_map(game: Game, route: Sequence[Hex], standalone: bool = False) -> SafeString:
    """The known country around a chapter's road."""
    route = [spot for spot in route if spot in game.world.terrain]
    if game.mapless or not route:
        return SafeString("")
    columns, rows = zip(*map(column_row, route), strict=True)
    centre = hex_at((min(columns) + max(columns)) // 2, (min(rows) + max(rows)) // 2)
    if max(rows) - min(rows) > 2 * _MAP_RADII[1]:
        # Too long a road to show whole, so it is shown where it ends.
        centre = hex_at(column_row(centre)[0], min(max(rows[-1], min(rows) + 2), max(rows) - 2))
    radius = min(max(_MAP_RADII[0], (max(rows) - min(rows) + 2) // 2), _MAP_RADII[1])
    view = map_view(game, 4 * radius + 2, centre)
    view = replace(
        view, here=route[-1], pencil=centre, trail=tuple(route), course=(), goals=frozenset(), threat=None
    )
    return drawing.hex_map(view, radius=radius, standalone=standalone, wide=True)


def _behind(
    campaign: Campaign, game: Game, chapter: Chapter, lines: Sequence[JournalLine], told: set[int]
) -> dict[int, list[Event]]:
    """The events that led up to each told line that has a use for them."""
    book, wanted, spans = game.ruleset.one(Book), [], Q()
    story = [line for line in lines if line.kind == Kind.LINE]
    for at, line in enumerate(story):
        telling = book.telling(line.code)
        if line.id in told and (telling.quotes or telling.decided or "scene" in line.facts):
            since = story[at - 1].turn + 1 if at and telling.decided else line.turn
            wanted.append((since, line))
            spans |= Q(kind=Kind.DETAIL, turn__gte=since, turn__lt=line.turn) | Q(pk=line.id)
    if not wanted:
        return {}
    rows = list(entries_of(campaign, chapter).filter(spans).values_list("pk", "turn", "kind", "events"))
    return {
        line.id: [
            event
            for key, turn, kind, saved in rows
            if key == line.id or (kind == Kind.DETAIL and since <= turn < line.turn)
            for event in load_events(saved)
        ]
        for since, line in wanted
    }


def _closest(game: Game, behind: dict[int, list[Event]]) -> CloseRoll | None:
    """The hardest of the last rolls before a line that came up with exactly what was needed."""
    last = (
        (key, [event for event in events if event.roll and event.code not in _BOOKKEEPING][-1:])
        for key, events in behind.items()
    )
    close = [
        CloseRoll(key, game.named(event.text), roll)
        for key, events in last
        for event in events
        if (roll := event.roll) and roll.result == roll.needed >= _HARD and roll.result in roll.faces
    ]
    return max(close, key=lambda each: (each.roll.needed, -len(each.roll.faces)), default=None)


def _cast(
    campaign: Campaign,
    game: Game,
    chapter: Chapter,
    lines: Sequence[JournalLine],
    told: set[int],
    voice: Voice,
) -> list[CastMember]:
    book = game.ruleset.one(Book)
    parts: Counter[str] = Counter()
    for line in lines:
        if line.id in told and not book.telling(line.code).quoted:
            parts.update({ref: _TOLD for ref in line.about if ref.startswith("person/")})
        elif (weight := weigh(book, line)) >= NOTABLE and line.id not in told:
            parts.update({ref: weight for ref in line.about if ref.startswith("person/")})
    saved = dict(campaign.things.filter(ref__in=list(parts)[:100]).values_list("ref", "saved"))
    cast = [CastMember(chapter.hero, voice.name, "", face_of(campaign, game, chapter.hero))]
    for ref in [ref for ref, _ in parts.most_common() if ref in saved][: MOST_CAST - 1]:
        if isinstance(person := store.load_thing(campaign, saved[ref]), Person):
            met = (
                f"Met on day {person.day}"
                if person.day >= chapter.first_day
                else f"Known since day {person.day}"
            )
            note = ". ".join(filter(None, [sentence(game.named(person.trade)), met]))
            cast.append(CastMember(ref, game.named(person.name), note, face_in(game, person)))
    return cast
