"""A chapter's chosen lines, as paragraphs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.campaign.game import Game
from rules.combat.monsters import Monster
from rules.engine.events import Event
from rules.hero.classes import Spell
from rules.story.book import sentences
from rules.story.book.choosing import follows, opening, recurring_in, told_verbatim, weigh
from rules.story.book.sentences import Voice, filled, sentence_key, split
from rules.story.book.weights import Book, JournalLine
from rules.text.grammar import tally
from rules.text.mentions import joined, ref_of, refs_in, sentence, separated
from rules.world.hexes import place_ref

_SENTENCES_A_PARAGRAPH = 4
_GISTS = 2
_SPELT_OUT = 10


class Told(NamedTuple):
    line: JournalLine
    text: str


@dataclass
class Paragraph:
    # A passage is in the game's own voice. Writing is the player's Markdown.
    kind: Literal["prose", "passage", "writing"]
    told: list[Told] = field(default_factory=list)
    heading: str = ""


class Change(NamedTuple):
    text: str
    emblem: str


class Teller:
    """Tells one chapter, and says no sentence that it or an earlier chapter has said."""

    def __init__(self, game: Game, voice: Voice, said: Collection[str]) -> None:
        self.game, self.voice, self.book = game, voice, game.ruleset.one(Book)
        self.hero = str(ref_of(voice.name))
        self._said = set(said)
        self._paragraphs: list[Paragraph] = []
        # The last line told, and how many sentences have called the hero by a pronoun since their name.
        self._last: JournalLine | None = None
        self._since_named = _SENTENCES_A_PARAGRAPH

    def tell(self, lines: Sequence[JournalLine], behind: Mapping[int, Sequence[Event]]) -> list[Paragraph]:
        """`behind` has the events that led up to each line, by its id."""
        recurring = recurring_in(lines)
        for line in lines:
            telling, events = self.book.telling(line.code), behind.get(line.id, ())
            if line.kind == "writing":
                self._paragraphs.append(Paragraph("writing", [Told(line, line.text)]))
            elif telling.quoted:
                self._quote(line, [line.text] if line.reworded else self._fresh(split(line.text)))
            elif told_verbatim(line):
                self._add(line, line.text)
            else:
                if follows(line) not in recurring:
                    self._set_the_scene(line)
                self._narrate(line, events)
            for event in events:
                if event.code in telling.quotes:
                    self._quote(line, self._fresh(split(event.text)))
        return self._paragraphs

    def gist(self, lines: Sequence[JournalLine]) -> str:
        """As in "In which a shop opens, and there is some running"."""
        weighed = sorted(lines, key=lambda line: -weigh(self.book, line))
        by_kind = {self.book.telling(line.code).gist: line for line in reversed(weighed)}
        best = sorted(by_kind.values(), key=lambda line: -weigh(self.book, line))
        gists = [(line.position, self._fill(self.book.telling(line.code).gist, line)) for line in best]
        clauses = [clause for _, clause in sorted([each for each in gists if each[1]][:_GISTS])]
        return self.game.named(joined(["In which ", separated(clauses, ", and ")])) if clauses else ""

    def changes(self, lines: Sequence[JournalLine]) -> list[Change]:
        """Of a quest, only the last thing that became of it."""
        found: dict[object, Change] = {}
        for line in lines:
            telling = self.book.telling(line.code)
            if text := self._fill(telling.changed, line):
                subject = line.facts["quest"] if "{quest}" in telling.changed else text
                found[subject] = Change(sentence(text), self._fill(telling.emblem, line))
        return list(found.values())

    def _set_the_scene(self, line: JournalLine) -> None:
        scene = sentence_key(str(line.facts.get("scene")))
        if "scene" in line.facts and scene not in self._said:
            self._said.add(scene)
            title, text = opening(self.game, line)
            self._quote(line, self._fresh(text), title)

    def _narrate(self, line: JournalLine, events: Sequence[Event]) -> None:
        telling = self.book.telling(line.code)
        first, *others = split(self._fill(telling.says, line) or line.text)
        echo = not self._fresh([first])
        opens = self._opens_paragraph(line)
        names_hero = self.hero in map(str, refs_in(first))
        if sentences.lacks_subject(self.book, first) and not names_hero:
            named = self._since_named >= _SENTENCES_A_PARAGRAPH or (opens and self._since_named > 1)
            self._since_named = 0 if named else self._since_named + 1
            name = self.voice.short if self._last else self.voice.name
            first = sentences.with_subject(first, name if named else self.voice.they)
            first = sentence(joined([self._lead(line, first, dated=echo), first]))
            self._last = line
        elif echo:
            first = sentences.continued(first, f"that was on day {line.day}")
        elif names_hero:
            self._since_named, self._last = 0, line
        else:
            # After a sentence about somebody else, a pronoun could be either of them.
            self._since_named = _SENTENCES_A_PARAGRAPH
        if any(ref.startswith("person/") and ref != self.hero for ref in refs_in(line.text)):
            self._since_named = max(self._since_named, 2)
        if telling.decided:
            first = sentences.continued(first, self._decider(line, events))
        self._add(line, separated([first, *self._fresh(others)]), opens)

    def _lead(self, line: JournalLine, text: str, dated: bool) -> str:
        """When and where, so far as those have changed and the sentence does not say."""
        last, parts = self._last, []
        gap = line.day - last.day if last else 0
        if dated:
            parts.append(f"on day {line.day}")
        elif gap > _SPELT_OUT:
            parts.append(f"after {gap} days")
        elif gap > 1:
            parts.append(f"{tally(['day'] * gap)[0]} later")
        elif gap:
            parts.append("next day")
        moved = last is None or last.hex != line.hex
        if moved and line.hex in self.game.world.terrain and place_ref(line.hex) not in refs_in(text):
            parts.append(
                joined(["at " if self.game.site_at(line.hex) else "in ", self.game.name_of(line.hex)])
            )
        return joined(piece for part in parts for piece in (part, ", "))

    def _decider(self, line: JournalLine, events: Sequence[Event]) -> str:
        ruleset, deciders = self.game.ruleset, self.book.deciders
        blows = [event for event in events if event.code in ("fight.slain", "fight.routed")]
        turns = [event for event in events if event.code in deciders and event not in blows]
        for event in (*blows[-1:], *turns[-1:]):
            facts = {}
            for kind, _, key in (ref.partition("/") for ref in event.about):
                if kind == "monster" and (foe := ruleset[Monster].get(key)):
                    facts["foe"] = foe.the
                elif kind == "spell" and key in ruleset[Spell]:
                    facts["spell"] = ruleset[Spell][key].name
                else:
                    facts[kind] = key.replace("-", " ")
            template = deciders.get(event.code) or deciders.get(str(event.values.get("by")), "")
            if clause := self._fill(template, line._replace(facts=facts)):
                return clause
        rounds, wounds = line.facts.get("rounds"), line.facts.get("wounds")
        if isinstance(rounds, int) and isinstance(wounds, int) and rounds > 1 and wounds > 1:
            return f"it took {tally(['round'] * rounds)[0]}, and {wounds} Vitality"
        return ""

    def _opens_paragraph(self, line: JournalLine) -> bool:
        current = self._paragraphs[-1] if self._paragraphs else None
        if current is None or current.kind != "prose":
            return True
        moved = current.told[-1].line.hex != line.hex
        return len(current.told) >= (2 if moved else _SENTENCES_A_PARAGRAPH)

    def _add(self, line: JournalLine, text: str, opens: bool | None = None) -> None:
        if self._opens_paragraph(line) if opens is None else opens:
            self._paragraphs.append(Paragraph("prose"))
        self._paragraphs[-1].told.append(Told(line, self.game.named(text)))

    def _quote(self, line: JournalLine, text: list[str], heading: str = "") -> None:
        if not text:
            return
        current = self._paragraphs[-1] if self._paragraphs else None
        runs_on = current and current.kind == "passage" and current.told[-1].line.code == line.code
        full = current and len(current.told) >= _SENTENCES_A_PARAGRAPH
        if heading or line.starred or full or not runs_on:
            self._paragraphs.append(Paragraph("passage", heading=heading))
        self._paragraphs[-1].told.append(Told(line, self.game.named(separated(text))))
        self._since_named = _SENTENCES_A_PARAGRAPH

    def _fresh(self, text: list[str]) -> list[str]:
        fresh = []
        for each in text:
            if (key := sentence_key(each)) not in self._said:
                self._said.add(key)
                fresh.append(each)
        return fresh

    def _fill(self, template: str, line: JournalLine) -> str:
        return filled(self.game, template, line, self.hero, self.voice.their)
