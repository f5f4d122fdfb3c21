"""Putting a person into text, and telling what is known of them."""

from collections import Counter
from collections.abc import Iterator

from rules.campaign.game import Game
from rules.campaign.things import MOST_REGARD, Memory, Person
from rules.hero.traits import ConditionKind
from rules.story.cast import roster
from rules.text.mentions import mention, sentence
from rules.text.phrases import Value, phrase

_FORMS = ("they", "them", "their", "theirs", "themself")
_PRONOUNS = {
    "she": ("she", "her", "her", "hers", "herself"),
    "he": ("he", "him", "his", "his", "himself"),
    "they": _FORMS,
}
BLANKS = frozenset({*_FORMS, "who", "first", "trade", "want", "home", "faction", "lends", "epitaph"})
_GONE = {"dead": "cast.died", "gone": "cast.left"}
_REGARD = ("Hates you", "Bears a grudge", "Is wary of you", "Has no view of you")
_REGARD_ABOVE = ("Thinks well of you", "Counts you a friend", "Would do anything for you")


def filled(game: Game, person: Person, text: str) -> str:
    if "{" not in text:
        return text
    # The player's people may be "The Miller", and need have nothing but a name.
    first = person.called if person.home and not person.part else person.called.partition(" ")[0]
    values: dict[str, Value] = {
        **dict(zip(_FORMS, _PRONOUNS[person.pronouns], strict=True)),
        "who": person.name,
        "first": mention(person.ref, first),
        "trade": person.trade or "neighbour",
        "want": person.want or "something that is none of your business",
        "home": game.name_of(person.home or game.world.home),
        "faction": person.faction or "the neighbours",
        "lends": lent(game, person),
        "epitaph": legend.epitaph if (legend := roster.legend(game, person)) else "",
    }
    return game.fill(text, values)


def lent(game: Game, person: Person) -> str:
    part = roster.part_of(game, person)
    return game.ruleset[ConditionKind][part.lends].effect if part and part.lends else ""


def regard(person: Person) -> str:
    return (*_REGARD, *_REGARD_ABOVE)[person.regard + MOST_REGARD]


def particulars(game: Game, person: Person) -> list[tuple[str, str]]:
    """For their page of the notes. Somebody who has only a name has none."""
    standing = {"about": regard(person), "dead": "Dead", "gone": "Gone for good"}[person.status]
    rows = (
        ("Trade", sentence(person.trade)),
        ("Wants", sentence(person.want)),
        ("Home", game.name_of(person.home) if person.home else ""),
        ("One of", sentence(person.faction)),
        ("Regard", standing if person.part or person.memories else ""),
        *((_when(game, memory), sentence(game.named(memory.text))) for memory in person.memories),
    )
    return [row for row in rows if row[1]]


def epilogue(game: Game) -> Iterator[tuple[Person, str]]:
    """What became of each of the cast whom the hero met. An arc's last word comes before their regard.

    No line is told of two people.
    """
    told: Counter[str] = Counter()
    for person in roster.met(game):
        part = roster.part_of(game, person)
        if last := next(
            (each for each in reversed(person.memories) if each.ending and not told[each.id]), None
        ):
            told[last.id] += 1
            yield person, game.named(last.ending)
        elif part and person.status == "about":
            yield person, filled(game, person, part.fond if person.regard > 0 else part.cold)
        else:
            code = _GONE.get(person.status) or ("foe.at-large" if person.monster else "cast.outdone")
            yield person, game.say(phrase(code, who=person.name), told[code])
            told[code] += 1


def _when(game: Game, memory: Memory) -> str:
    forebears = game.campaign.forebears
    if memory.generation < len(forebears):
        return f"Day {memory.day}, as {game.named(forebears[memory.generation].name)}"
    return f"Day {memory.day}"
