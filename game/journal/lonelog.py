"""The journal as one Markdown file: prose, with the mechanics beneath it in Lonelog notation."""

import json
import re
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import count

from django.db.models import QuerySet

from game.campaigns.models import Campaign
from game.journal.book import manuscript
from game.journal.book.chapters import Contents, entries_of
from game.journal.book.layout import lay_out
from game.journal.book.manuscript import Writing
from game.journal.models import TOOLS, Entry, Kind
from game.journal.names import shown_hero
from game.journal.notebook import Notebook, place_names
from game.journal.portable import plain
from game.journal.prose import SENTENCES_A_PARAGRAPH
from game.journal.wording import line_today, links_today, writing_and_links
from rules.campaign.game import Game
from rules.engine.events import Event, Roll, load_events
from rules.story.book.sentences import hero_name
from rules.text.mentions import Names, renamed
from rules.world.hexes import code

# A fence is closed at this length even in the middle of a fight, so that memory stays flat.
FENCE_LINES = 500

# Lonelog has no way to escape the marks that make a tag.
_UNTAGGED = str.maketrans("[]|", "()/")
_TAGS = {"person.met": "[N:{}]", "quest.opened": "[Thread:{}|Open]", "quest.closed": "[Thread:{}|Closed]"}


def write_story(campaign: Campaign, game: Game) -> Iterator[str]:
    """The book, with no mechanics."""
    yield _front_matter(campaign.title, shown_hero(game).name, game.hero.day)
    contents = Contents(campaign, game)
    for chapter in contents:
        yield f"## Chapter {chapter.number}: {plain(contents.title(chapter))}\n\n"
        yield from manuscript.body(lay_out(contents, chapter))
    yield from _notes(Notebook(campaign, game), manuscript.unlinked)


def write_out(campaign: Campaign, game: Game, writing: Writing = manuscript.unlinked) -> Iterator[str]:
    """Each chapter is a session, and each day a scene."""
    yield _front_matter(campaign.title, shown_hero(game).name, game.hero.day)
    contents, scenes = Contents(campaign, game), count(1)
    for chapter in contents:
        yield f"## Session {chapter.number}\n\n*{plain(contents.title(chapter))}*\n\n"
        hero = hero_name(game, chapter.hero)
        yield from _session(entries_of(campaign, chapter), game, hero, scenes, writing)
    yield from _notes(Notebook(campaign, game), writing)


def _session(
    entries: QuerySet[Entry], game: Game, hero: str, scenes: Iterator[int], writing: Writing
) -> Iterator[str]:
    names, name_of = game.names, place_names(game)
    passage, today, here, told = _Passage(), None, None, None
    rows = entries.values_list(
        "turn", "day", "hex", "kind", "hidden", "text", "mentions", "code", "facts", "events"
    )
    for turn, day, spot, kind, hidden, text, mentions, happened, facts, saved in rows.iterator(50):
        if kind == Kind.CHAPTER or (hidden and kind != Kind.LINE):
            continue
        if day != today:
            yield f"{passage.close()}### S{next(scenes)} *Day {day}: {plain(name_of(spot))}*\n\n"
            if today is None:
                passage.mechanics.append(f"[PC:{_bare(hero)}]")
            today = day
        if kind == Kind.WRITING:
            written = writing(*writing_and_links(text, mentions, names))
            yield f"{passage.close()}{written}\n\n"
            continue
        if spot != here:
            passage.mechanics.append(f"[L:{_bare(name_of(spot))}|hex {code(spot)}]")
            here = spot
        text = line_today(text, mentions, names)
        if kind == Kind.TAG:
            passage.add_aside([_tag(happened, _bare(text), facts or {})], settled=turn == told)
        elif kind in TOOLS:
            passage.add_aside(_tool(kind, text, load_events(saved)), settled=True)
        else:
            passage.waiting += _mechanics(load_events(saved), names)
        if kind == Kind.LINE:
            passage.add_line("" if hidden else text)
            told = turn
        if passage.full:
            yield passage.close()
    yield passage.close()


class _Passage:
    """A paragraph of the chronicle, and the fence that goes under it."""

    def __init__(self) -> None:
        self.sentences: list[str] = []
        self.mechanics: list[str] = []
        # Mechanics whose line is yet to come.
        self.waiting: list[str] = []

    @property
    def full(self) -> bool:
        lines = len(self.mechanics) + len(self.waiting)
        return len(self.sentences) >= SENTENCES_A_PARAGRAPH or lines >= FENCE_LINES

    def add_aside(self, lines: list[str], settled: bool) -> None:
        """`settled` if they follow from the last line, and have nothing to do with the next."""
        (self.mechanics if settled and not self.waiting else self.waiting).extend(lines)

    def add_line(self, text: str) -> None:
        if text:
            self.sentences.append(text)
            self.mechanics += [f"@ {_bare(text)}"] if self.waiting else []
        self.mechanics += self.waiting
        self.waiting = []

    def close(self) -> str:
        prose = plain(" ".join(self.sentences))
        fenced = "\n".join(self.mechanics + self.waiting)
        self.sentences, self.mechanics, self.waiting = [], [], []
        return (prose and f"{prose}\n\n") + (fenced and f"```lonelog\n{fenced}\n```\n\n")


def _front_matter(title: str, hero: str, day: int) -> str:
    fields = {"title": title, "ruleset": "SCRAWL", "pcs": hero, "days": day}
    # JSON is YAML, once the few characters that YAML will not take raw have been escaped too.
    lines = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    lines = re.sub("[<\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda mark: f"\\u{ord(mark[0]):04x}", lines)
    return f"---\n{lines}---\n\n# {plain(title)}\n\n"


def _mechanics(events: list[Event], names: Names) -> Iterator[str]:
    waiting = deque(events)
    while waiting:
        event = waiting.popleft()
        text, roll = _bare(renamed(event.text, names)), event.roll
        if not roll:
            yield f"=> {text}"
        elif roll.needed:
            yield f"d: {text} {_dice(roll)} vs {roll.needed} -> {'Success' if roll.passed else 'Fail'}"
        else:
            # The rules note a table's row straight after its roll.
            noted = waiting and waiting[0].kind == "note"
            row = _bare(renamed(waiting.popleft().text, names)) if noted else roll.result
            yield f"tbl: {text} {_dice(roll)} -> {row}"


def _tag(happened: str, name: str, facts: Mapping[str, object]) -> str:
    if happened in _TAGS:
        return _TAGS[happened].format(name)
    progress = f"{facts.get('filled', 0)}/{facts.get('segments', 0)}"
    return f"[Clock:{name} {_bare(progress)}]"


def _dice(roll: Roll) -> str:
    faces = ", ".join(map(str, roll.faces))
    return f"d6={faces}" if len(roll.faces) == 1 else f"{len(roll.faces)}d6 ({faces})={roll.result}"


def _tool(kind: str, text: str, events: list[Event]) -> list[str]:
    asked, _, answer = map(_bare, text.partition("\n"))
    workings = ", ".join(map(_working, events))
    if kind == Kind.ORACLE:
        return [f"? {asked}", f"-> {answer} ({workings})"]
    return [f"tbl: {asked} {workings} -> {answer}" if kind == Kind.TABLE else f"d: {workings} -> {answer}"]


def _working(event: Event) -> str:
    """Only the oracle reports rolls: its answer, which has a number to reach, and then its twist."""
    if not (roll := event.roll):
        return _bare(event.text)
    return f"d6={roll.result} vs {roll.needed}" if roll.needed else f"twist d6={roll.result}"


def _notes(book: Notebook, writing: Writing) -> Iterator[str]:
    for heading, subjects in book.appendix():
        yield f"## {heading}\n\n"
        for subject in subjects:
            yield f"### {plain(subject.called)}\n\n"
            note = writing(subject.text, links_today(subject.mentions, book.game.names))
            yield from (f"{part}\n\n" for part in (plain(subject.facts), note) if part)


def _bare(text: str) -> str:
    return " ".join(text.split()).translate(_UNTAGGED)
