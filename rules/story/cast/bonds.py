"""What passes between the hero and one person: regard, a memory, company, and a scene to come."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign.campaign import Awaited
from rules.campaign.game import Game
from rules.campaign.things import Memory, Person
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero import health
from rules.hero.traits import Condition
from rules.story.cast import roster, words


def change_regard(ref: Referee, game: Game, person: Person, change: int) -> Person:
    changed = roster.with_regard(person, change)
    game.put(changed)
    if changed.regard != person.regard:
        ref.note("cast.warms" if change > 0 else "cast.cools", who=person.name, regard=changed.regard)
    return changed


def tell_why(ref: Referee, person: Person, memory: Memory) -> None:
    """An earlier choice has decided this scene."""
    ref.tell("cast.because", who=person.name, deed=memory.text, day=memory.day, memory=memory.id)


def expect(game: Game, person: Person, scenes: tuple[str, ...], memory: str, days: int) -> None:
    others = (each for each in game.campaign.awaited if (each.who, each.scenes) != (person.ref, scenes))
    game.campaign.awaited = (*others, Awaited(scenes, person.ref, memory, game.hero.day + days))


def join(ref: Referee, game: Game, person: Person) -> None:
    """They take the place of any other companion."""
    part = roster.part_of(game, person)
    if not (part and part.lends) or game.hero.suffers(part.lends):
        return
    if last := roster.companion(game):
        part_with(ref, game, last)
    game.hero.conditions += (Condition(part.lends, game.hero.day),)
    ref.note("companion.joined", who=person.name, lends=words.lent(game, person))


def part_with(ref: Referee, game: Game, person: Person) -> None:
    part, hero = roster.part_of(game, person), game.hero
    if part and part.lends and hero.suffers(part.lends):
        health.remove(hero, part.lends)
        ref.note("companion.left", who=person.name)


def parting_moves(game: Game) -> Iterator[Move]:
    """For a settlement, since nobody is left behind in the wilds."""
    if person := roster.companion(game):
        label, note = f"Part with {game.named(person.name)}", f"You lose {words.lent(game, person)}"
        yield Move("part", label, do(part_with, game, person), note, "hand", "more", role="drop")


def pass_to_successor(game: Game) -> None:
    """A successor has half of each friendship and grudge, and none of the unfinished business."""
    game.campaign.awaited = ()
    for person in roster.met(game):
        game.put(replace(person, regard=int(person.regard / 2)))
