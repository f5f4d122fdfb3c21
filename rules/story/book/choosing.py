"""Which of a chapter's lines are told, and what the rest come to."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.combat.monsters import Monster
from rules.story.book.sentences import sentence_key, split
from rules.story.book.weights import MOMENTOUS, NOTABLE, Book, JournalLine
from rules.story.scenes.naming import with_people
from rules.story.scenes.schema import Scene
from rules.text.grammar import gold, listed, tally
from rules.text.mentions import Ref

# Of a scene's opening, which is quoted so that its line is no riddle.
OPENING_WORDS = 22
# A day's heading in the chronicle, and what the book adds to a line.
_HEADING_WORDS, _SUBJECT_WORDS = 5, 7
_FOES_NAMED = 2
_ANYBODY = "foe"


def told_verbatim(line: JournalLine) -> bool:
    """The player's words, and lines so old that nothing is known of their weight, are told as they are."""
    return line.kind != "line" or line.reworded or not line.code


def may_be_told(book: Book, line: JournalLine) -> bool:
    """One that falls just short of notable can be lifted by another."""
    return told_verbatim(line) or line.starred or book.telling(line.code).weight >= NOTABLE - 1


def sentence_keys(book: Book, lines: Sequence[JournalLine]) -> Iterator[str]:
    """Of whatever these lines might have the book say."""
    for line in lines:
        if not told_verbatim(line) and may_be_told(book, line):
            yield from map(sentence_key, split(line.text))
            if "scene" in line.facts:
                yield sentence_key(str(line.facts["scene"]))


def choose(game: Game, lines: Sequence[JournalLine], said: Collection[str]) -> list[JournalLine]:
    """The weightiest that fit the chapter's share of words. Each of a kind counts for less than the last.

    Once somebody's scene is told, their other scenes are wanted too, so that the reader can follow them.
    """
    book = game.ruleset.one(Book)
    words = sum(len(line.text.split()) for line in lines if not told_verbatim(line))
    days = len({line.day for line in lines})
    room = book.share * (words + _HEADING_WORDS * days)
    chosen = {line.id: line for line in lines if told_verbatim(line)}
    weights = {at: weigh(book, line) for at, line in enumerate(lines) if not told_verbatim(line)}
    waiting = {at: weight for at, weight in weights.items() if weight >= NOTABLE}
    kinds: Counter[str] = Counter()
    heard, followed, topped_up = set(said), set[str](), False
    recurring = recurring_in(lines)

    def claim(at: int) -> tuple[bool, int, int]:
        person = follows(lines[at])
        worth = waiting[at] if person in followed else waiting[at] - kinds[lines[at].code]
        return waiting[at] >= MOMENTOUS, worth, recurring.get(person, 0)

    while waiting:
        at = max(waiting, key=claim)
        line, must = lines[at], waiting.pop(at) >= MOMENTOUS
        if not (must or topped_up):
            room, topped_up = max(room, book.least_words), True
        lifted = list(_lifted(book, lines, at))
        echo = {sentence_key(split(line.text)[0]), sentence_key(str(line.facts.get("scene")))} & heard
        spare = lifted and book.telling(line.code).spare and not line.starred
        own = [line] if (must or not echo) and not spare else []
        group = [each for each in (*lifted, *own) if each.id not in chosen]
        cost = sum(_cost(book, each, follows(each) in recurring) for each in group)
        if must or cost <= room:
            room -= cost
            chosen |= {each.id: each for each in group}
            kinds[line.code] += 1
            heard.update(sentence_keys(book, group))
            followed.update(filter(None, map(follows, group)))
    return [line for line in lines if line.id in chosen]


def follows(line: JournalLine) -> str:
    """The person whose scene this is, if anybody's."""
    return str(line.facts.get("person", "")) if "scene" in line.facts else ""


def recurring_in(lines: Sequence[JournalLine]) -> dict[str, int]:
    """Those with several scenes, and how many. Such scenes explain each other, and need no opening."""
    return {
        person: scenes for person, scenes in Counter(map(follows, lines)).items() if person and scenes > 1
    }


def weigh(book: Book, line: JournalLine) -> int:
    """A scene counts for more when somebody with a name is in it."""
    weight = book.telling(line.code).weight
    if line.starred:
        return max(weight, MOMENTOUS)
    peopled = any(ref.startswith("person/") and not ref.startswith("person/giver") for ref in line.about)
    return weight + 1 if peopled and NOTABLE <= weight < MOMENTOUS - 1 else weight


def opening(game: Game, line: JournalLine) -> tuple[str, list[str]]:
    """The title of a line's scene, and its first sentences."""
    scene = game.ruleset[Scene].get(str(line.facts.get("scene")).removeprefix("scene/"))
    if scene is None:
        return "", []
    cast = game.thing(Ref(str(line.facts.get("person")))) if scene.who else None
    who = cast if isinstance(cast, Person) else None
    if scene.who and not who:
        return "", []
    sentences: list[str] = []
    for each in split(with_people(game, scene, scene.text, who)):
        if sum(len(told.split()) for told in sentences) < OPENING_WORDS:
            sentences.append(each)
    return with_people(game, scene, scene.title, who), sentences


def along_the_way(game: Game, lines: Sequence[JournalLine]) -> str:
    """The lines that are not told, as a list: "two wolves, a trap and 61 gold"."""
    book, monsters = game.ruleset.one(Book), game.ruleset[Monster]
    foes: Counter[str] = Counter()
    nouns, coins = [], 0
    for line in lines:
        counts, met, won = book.telling(line.code).counts, line.facts.get("foes"), line.facts.get("gold")
        if counts == "foes" and isinstance(met, tuple):
            known = (monsters.get(ref.removeprefix("monster/")) for ref in met)
            foes.update(foe.noun if foe and not foe.proper else _ANYBODY for foe in known)
        elif counts == "gold":
            coins += won if isinstance(won, int) else 0
        elif counts not in ("", "foes"):
            nouns.append(counts)
    named = [noun for noun, _ in foes.most_common() if noun != _ANYBODY][:_FOES_NAMED]
    rest = "further foe" if named else _ANYBODY
    beaten = [noun if noun in named else rest for noun in foes.elements()]
    beaten.sort(key=lambda noun: noun == rest)
    return listed([*tally(beaten), *tally(nouns), *([gold(coins)] if coins else [])])


def _cost(book: Book, line: JournalLine, recurs: bool) -> int:
    quoted = ("scene" in line.facts and not recurs) or book.telling(line.code).quotes
    return len(line.text.split()) + _SUBJECT_WORDS + (OPENING_WORDS + 8 if quoted else 0)


def _lifted(book: Book, lines: Sequence[JournalLine], at: int) -> Iterator[JournalLine]:
    line, lifts = lines[at], book.telling(lines[at].code).lifts
    for earlier in reversed(lines[:at] if lifts else ()):
        quest = line.facts.get("quest")
        if earlier.code.startswith(lifts) and (
            earlier.facts.get("quest") == quest if quest else earlier.turn == line.turn
        ):
            yield earlier
            return
