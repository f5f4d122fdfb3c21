"""What an outcome can do to its scene's person."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.things import Id, Person
from rules.content.schema import Content
from rules.engine.referee import Referee
from rules.hero import growth
from rules.hero.classes import Ability, HeroClass
from rules.story.cast import bonds, rival, roster
from rules.story.scenes.outcome import Effect, Link, Prospect, Setting, links
from rules.text.mentions import ref_of


class Personal(Effect):
    """Only a scene with a `who` may have one."""

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if ref.attended and (person := roster.find(game, ref_of(at.person))):
            self.affect(ref, game, at, person)

    def affect(self, ref: Referee, game: Game, at: Setting, person: Person) -> None:
        raise NotImplementedError


class Regard(Personal):
    regard: Annotated[int, Field(ge=-6, le=6)]

    def affect(self, ref: Referee, game: Game, at: Setting, person: Person) -> None:
        bonds.change_regard(ref, game, person, self.regard)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        if self.regard < 0:
            prospect.notes.append("{First} will resent it")


class Deed(Content):
    id: Id
    # It follows "On day 4,": "you opened {their} cage".
    text: Annotated[str, Field(max_length=200)]
    # Their line in the epilogue, unless a later memory has one.
    ending: Annotated[str, Field(max_length=400)] = ""


class Impress(Personal):
    """They remember this. The first of `next` whose needs are met comes soon after so many days."""

    memory: Deed
    next: tuple[str, ...] = ()
    after: Annotated[int, Field(ge=1, le=60)] = 4

    def affect(self, ref: Referee, game: Game, at: Setting, person: Person) -> None:
        deed = self.memory
        text, ending = at.words(game, deed.text), at.words(game, deed.ending)
        game.put(roster.with_memory(game, person, deed.id, text, ending))
        if self.next:
            bonds.expect(game, person, self.next, deed.id, self.after)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lingers = True

    def provides(self) -> Iterable[Link]:
        return links("memory", "memory", [self.memory.id])

    def relies_on(self) -> Iterable[Link]:
        return links("next", "scene", self.next)


class Settle(Personal):
    """They let go of a memory, as when a debt is paid."""

    settles: Id

    def affect(self, ref: Referee, game: Game, at: Setting, person: Person) -> None:
        game.put(replace(person, memories=tuple(m for m in person.memories if m.id != self.settles)))

    def relies_on(self) -> Iterable[Link]:
        return links("settles", "memory", [self.settles])


class Accompany(Personal):
    joins: bool

    def affect(self, ref: Referee, game: Game, at: Setting, person: Person) -> None:
        (bonds.join if self.joins else bonds.part_with)(ref, game, person)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        along = roster.companion_part(game)
        if self.joins:
            prospect.notes.append("{First} brings {lends}" + (", and your companion leaves" if along else ""))
        elif along:
            prospect.notes.append("{First} leaves you")


class Depart(Personal):
    """They are never cast again."""

    becomes: Literal["dead", "gone"]

    def affect(self, ref: Referee, game: Game, at: Setting, person: Person) -> None:
        bonds.part_with(ref, game, person)
        game.put(replace(person, status=self.becomes))


class Race(Personal):
    """A wager on who will be first to the master of a dungeon nearby."""

    race: Literal[True]

    def affect(self, ref: Referee, game: Game, at: Setting, person: Person) -> None:
        rival.race(ref, game, person)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("work")


class Teach(Personal):
    """An earlier hero passes on the cheapest of their class's abilities that this one lacks."""

    teaches: Literal[True]

    def affect(self, ref: Referee, game: Game, at: Setting, person: Person) -> None:
        legend, abilities = roster.legend(game, person), game.ruleset[Ability]
        known = game.ruleset[HeroClass][legend.class_].abilities if legend else ()
        if new := [key for key in sorted(known) if not game.hero.has(key)]:
            growth.learn(ref, game.hero, min(new, key=lambda key: abilities[key].cost))
        else:
            growth.earn(ref, game.hero, _LESSON_XP)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.notes.append("Learn what they have to teach")
        prospect.win("training")


# For a hero who knows it all already.
_LESSON_XP = 2
