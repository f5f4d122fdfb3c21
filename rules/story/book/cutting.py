"""Where one chapter ends and the next begins, and what each is called."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from rules.campaign.game import Game
from rules.story.book.sentences import filled, titled
from rules.story.book.weights import Book, JournalLine
from rules.text.mentions import hero_ref, joined
from rules.world.map import SETTLEMENTS

# A turn and a rank.
Position = tuple[int, int]
_AGAIN = ("", " Again", " Once More")


@dataclass
class Cut:
    start: Position
    hero: str
    # The player's own.
    title: str = ""
    lines: list[JournalLine] = field(default_factory=list)
    # None while it is still being played.
    end: Position | None = None


def cut(game: Game, lines: Iterable[JournalLine], start: Position, hero: str) -> Iterator[Cut]:
    """Chapters from `start`, where one begins. It goes by hexes and days, which every journal has."""
    book = game.ruleset.one(Book)
    towns = {site.hex for site in game.sites if site.kind in SETTLEMENTS}
    dungeons = {site.hex for site in game.sites if site.kind == "dungeon"}
    chapter, delved, away, last_turn = Cut(start, hero), False, False, None
    for line in lines:
        told = len(chapter.lines)
        marked, hero = line.kind == "chapter", _hero_of(game, book, line, chapter.hero)
        over = last_turn is not None and line.turn > last_turn and line.kind == "line"
        if told and (marked or over or hero != chapter.hero or told >= book.longest):
            # A move's dice come before its first line, and go with it.
            whole_move = not marked and line.turn > chapter.lines[-1].turn
            chapter.end = (line.turn, 0) if whole_move else line.position
            if chapter.end > chapter.lines[-1].position:
                yield chapter
                chapter, delved, away, last_turn = Cut(chapter.end, hero), False, False, None
            chapter.end = None
        chapter.hero = hero
        if marked:
            chapter.title = line.text or chapter.title
            continue
        chapter.lines.append(line)
        home = away and line.hex in towns and len(chapter.lines) > (book.short if delved else book.long)
        if last_turn is None and (home or book.telling(line.code).closes):
            last_turn = line.turn
        delved, away = delved or line.hex in dungeons, line.hex not in towns
    yield chapter


def title_of(game: Game, chapter: Cut, taken: Collection[str]) -> str:
    """After its weightiest event or the place that took most of it, and unlike the titles just before."""
    if chapter.title:
        return chapter.title
    names = list(dict.fromkeys(titled(name) for name in _names(game, chapter) if name)) or ["A Blank Page"]
    tries = (joined([name, again]) for again in _AGAIN for name in names[:3])
    return next((title for title in tries if title not in taken), names[0])


def _names(game: Game, chapter: Cut) -> Iterator[str]:
    book, lines = game.ruleset.one(Book), [line for line in chapter.lines if not line.hidden]
    moves: Counter[int] = Counter()
    for line in lines:
        moves[line.turn] += book.telling(line.code).weight
    weighed = sorted(lines, key=lambda line: (-book.telling(line.code).weight, -moves[line.turn]))
    for line in weighed:
        yield filled(game, book.telling(line.code).title, line, chapter.hero)
    spots = [line.hex for line in lines if line.hex]
    by_length = sorted(dict.fromkeys(spots), key=spots.count, reverse=True)
    yield from (
        game.name_of(spot) for spot in by_length if (site := game.site_at(spot)) and site.kind == "dungeon"
    )
    yield from map(game.name_of, by_length[:3])


def _hero_of(game: Game, book: Book, line: JournalLine, so_far: str) -> str:
    if book.telling(line.code).takes_over:
        return str(line.facts.get("hero", so_far))
    if line.kind == "line" and not line.code:
        return hero_ref(sum(forebear.day < line.day for forebear in game.campaign.forebears))
    return so_far
