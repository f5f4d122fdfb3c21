"""The book as an Obsidian vault: a linked note for each chapter, person, place and quest, with the maps."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from game import drawing
from game.campaigns.models import Campaign
from game.journal import lonelog
from game.journal.book import manuscript
from game.journal.book.chapters import Contents
from game.journal.book.layout import Layout, lay_out, route_map
from game.journal.book.pages import named_pieces
from game.journal.markdown import LinkRefs
from game.journal.models import Entry, Kind
from game.journal.notebook import Notebook
from game.journal.portable import as_portable, plain
from game.journal.subjects import Subject
from game.journal.wording import line_today, links_today, numbered_place, writing_and_links
from rules.campaign.fog import map_view
from rules.campaign.game import Game
from rules.dungeon.memory import levels_entered, remembered_level
from rules.text.spelling import links_in
from rules.world.hexes import code, hex_of

FOLDERS = {"person": "People", "hex": "Places", "thread": "Quests", "faction": "Factions", "clock": "Clocks"}
# With its folder, this leaves room in the 260 letters of a Windows path.
_LONGEST_NAME = 60
# What Windows forbids in a name, and what Obsidian forbids in a link.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\]%`$]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)")
_IN_A_LINK = str.maketrans("[]|<>", "()/‹›")


def legal_name(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    words = _FORBIDDEN.sub(" ", unicodedata.normalize("NFC", printable)).split()
    stem = " ".join(words)[:_LONGEST_NAME].strip(". ") or "Untitled"
    return f"_{stem}" if _DEVICE.match(stem) else stem


class Vault:
    def __init__(self, campaign: Campaign, game: Game) -> None:
        self.campaign, self.game = campaign, game
        self.contents, self.notebook = Contents(campaign, game), Notebook(campaign, game)
        listed = (subject for about in FOLDERS for subject in self.notebook.all(about))
        heroes = filter(None, map(self.notebook.find, game.heroes))
        self.subjects: dict[str, Subject] = {subject.ref: subject for subject in (*heroes, *listed)}
        self._taken: set[str] = set()
        self.paths = {
            ref: self._path(FOLDERS[each.about], each.called) for ref, each in self.subjects.items()
        }
        self._by_name = {subject.called.casefold(): ref for ref, subject in self.subjects.items()}
        # Where each chapter begins, and the path of its note.
        self._starts: list[tuple[int, int]] = []
        self._chapters: list[str] = []

    def write(self, file: IO[bytes]) -> None:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for name, pieces in self._files():
                with archive.open(name, "w") as member:
                    for piece in pieces:
                        member.write(piece.encode())

    def _files(self) -> Iterator[tuple[str, Iterable[str]]]:
        game = self.game
        if not game.mapless:
            yield "Maps/The world.svg", [drawing.hex_map(map_view(game), standalone=True)]
        for chapter in self.contents:
            told, picture = lay_out(self.contents, chapter), f"Maps/Chapter {chapter.number}.svg"
            self._starts.append((chapter.turn, chapter.rank))
            self._chapters.append(f"Chapters/{chapter.number:03d} {legal_name(told.title)}")
            if route := route_map(game, told.route, standalone=True):
                yield picture, [route]
            yield f"{self._chapters[-1]}.md", self._chapter(told, picture if route else "")
        for ref, subject in self.subjects.items():
            spot, maps = hex_of(ref), []
            for level in levels_entered(game, spot) if spot else ():
                maps.append(f"Maps/Hex {code(spot)} level {level}.svg")
                yield maps[-1], [drawing.dungeon_map(remembered_level(game, spot, level), standalone=True)]
            yield f"{self.paths[ref]}.md", self._subject(subject, maps)
        yield "Lonelog.md", lonelog.write_out(self.campaign, game, self._writing)
        yield "Contents.md", self._contents()

    def _contents(self) -> Iterator[str]:
        world = "" if self.game.mapless else "![[Maps/The world.svg]]\n\n"
        yield f"# {plain(self.campaign.title)}\n\n{world}## Chapters\n\n"
        yield from (f"- {_link(path, path.partition('/')[2])}\n" for path in self._chapters)
        for about, folder in FOLDERS.items():
            if listed := [ref for ref, each in self.subjects.items() if each.about == about]:
                yield f"\n## {folder}\n\n"
                yield from (f"- {self._to(ref)}\n" for ref in listed)
        yield "\n[[Lonelog]] has every line and every roll.\n"

    def _chapter(self, told: Layout, picture: str) -> Iterator[str]:
        chapter = told.chapter
        yield f"---\nchapter: {chapter.number}\ndays: [{chapter.first_day}, {chapter.last_day}]\n---\n\n"
        yield f"# {plain(told.title)}\n\n"
        if picture:
            yield f"![[{picture}]]\n\n"
        yield from manuscript.body(told, self._prose, self._writing)
        yield "## In this chapter\n\n"
        yield from (f"- {self._to(figure.ref, figure.name)}\n" for figure in told.cast)
        if told.changes:
            yield "\n## What changed\n\n"
            yield from (f"- {self._prose(change.text)}\n" for change in told.changes)
        yield "\n[[Contents]]\n"

    def _subject(self, subject: Subject, maps: list[str]) -> Iterator[str]:
        names = self.game.names
        yield f"# {plain(subject.called)}\n\n{plain(subject.facts)}\n\n"
        if subject.text:
            yield f"{self._writing(subject.text, links_today(subject.mentions, names))}\n\n"
        yield from (f"![[{picture}]]\n\n" for picture in maps)
        # Starting from the campaign's entries, SQLite would read the whole journal for each subject.
        about = self.campaign.references.filter(ref=subject.ref).values("entry_id")
        rows = Entry.objects.filter(pk__in=about, hidden=False)
        found = rows.values_list("turn", "rank", "id", "day", "kind", "text", "mentions").iterator(50)
        for at, group in groupby(found, lambda row: bisect_right(self._starts, row[:2]) - 1):
            yield f"\n## {_link(self._chapters[at], self._chapters[at].partition('/')[2])}\n\n"
            for *_, day, kind, text, mentions in group:
                if kind == Kind.LINE:
                    yield f"- Day {day}: {plain(line_today(text, mentions, names))}\n"
                else:
                    yield f"\n{self._writing(*writing_and_links(text, mentions, names))}\n\n"

    def _prose(self, text: str) -> str:
        pieces = list(named_pieces(text, self.game.names))
        # Marks that no text holds stand for the links while the rest is escaped.
        marked = plain("".join("\0" if ref in self.paths else words for words, ref in pieces))
        links = (self._to(ref, words) for words, ref in pieces if ref in self.paths)
        return re.sub("\0", lambda _: next(links, ""), marked)

    def _writing(self, text: str, links: LinkRefs) -> str:
        """A link to something that has no note becomes plain words."""
        text, refs, pieces, end = as_portable(text), dict(links), [], 0
        for at, name in links_in(text):
            start, close = text.rindex("[[", 0, at), text.index("]]", at) + 2
            target, _, shown = text[at : close - 2].strip().partition("|")
            ref = refs.get(name) or refs.get(target) or self._by_name.get(target.casefold(), "")
            pieces += [text[end:start], self._to(numbered_place(target) or ref, shown or target)]
            end = close
        return "".join([*pieces, text[end:]])

    def _to(self, ref: str, words: str = "") -> str:
        if ref not in self.paths:
            return plain(words)
        return _link(self.paths[ref], words or self.subjects[ref].called)

    def _path(self, folder: str, name: str) -> str:
        """Two that differ only in case would be one file on Windows."""
        stem = path = f"{folder}/{legal_name(name)}"
        copies = 1
        while path.casefold() in self._taken:
            copies += 1
            path = f"{stem} {copies}"
        self._taken.add(path.casefold())
        return path


def _link(path: str, words: str) -> str:
    return f"[[{path}|{' '.join(words.split()).translate(_IN_A_LINK)}]]"
