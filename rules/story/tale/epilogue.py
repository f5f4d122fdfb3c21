"""How the tale ended, and what became of each person and town."""

from collections import Counter
from collections.abc import Iterator

from rules.campaign.game import Game
from rules.campaign.plot import BLOWS
from rules.campaign.things import Person
from rules.story.cast import words
from rules.story.scenes import needs
from rules.story.tale import lairs, scheme
from rules.story.tale.schema import FOUGHT, Fate, Tale, TaleEnding
from rules.story.tale.telling import told, villain_of
from rules.text.mentions import Ref, joined
from rules.text.phrases import Phrase, phrase


def ending(game: Game, tale: Tale) -> TaleEnding:
    plot = game.campaign.plot
    return tale.endings.get(plot.ending or FOUGHT if plot else FOUGHT) or tale.endings[FOUGHT]


def text(game: Game, tale: Tale) -> str:
    words, plot, villain = told(game, ending(game, tale).text), game.campaign.plot, villain_of(game)
    dark = villain and plot and plot.fallen == BLOWS
    return joined([words, " ", told(game, villain.darkened)]) if villain and dark else words


def lines(game: Game) -> list[Phrase]:
    return [*_people(game), *_cast(game), *_towns(game)]


def _people(game: Game) -> Iterator[Phrase]:
    """Any module gives its people a line by writing `fates`."""
    villain, done = villain_of(game), set()
    for lair, lieutenant in enumerate(villain.lieutenants if villain else (), 1):
        if lair not in game.campaign.seals:
            done.add(lieutenant.person.id)
            name = lairs.name_of(game, lieutenant)
            yield phrase("epilogue.person", words=told(game, lieutenant.at_large, person=name), person=name)
    for fate in game.ruleset[Fate].values():
        person = game.thing(Ref(f"person/{fate.person}"))
        if isinstance(person, Person) and person.id not in done and needs.met(game, fate.needs):
            done.add(person.id)
            name = game.named(person.name)
            yield phrase("epilogue.person", words=told(game, fate.text, person=name), person=name)


def _cast(game: Game) -> Iterator[Phrase]:
    for person, line in words.epilogue(game):
        yield phrase("epilogue.person", words=line, person=person.name)


def _towns(game: Game) -> Iterator[Phrase]:
    """A line for each settlement that was threatened, about the worst that it came to."""
    marks = game.campaign.plot.marks if game.campaign.plot else ()
    worst = {m.hex: m for m in sorted(marks, key=lambda m: (m.fell, m.end == "fallen"))}
    told_of: Counter[str] = Counter()
    for mark in worst.values():
        told_of[mark.end] += 1
        blow, place = scheme.blow_of(game, mark), game.name_of(mark.hex)
        code = {
            "stopped": "epilogue.town-saved",
            "bought": "epilogue.town-ransomed",
            "walled": "epilogue.town-walled",
            "mended": "epilogue.town-mended",
            "fallen": "epilogue.town-fallen",
        }[mark.end]
        words = told(game, blow.lasting, place=place) if mark.end == "fallen" else ""
        yield phrase(code, words=words, place=place, blow=blow.title, nth=told_of[mark.end])
