"""Finding somebody to fill a role."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from rules.campaign.campaign import Forebear
from rules.campaign.game import Game
from rules.campaign.things import MOST_MEMORIES, MOST_REGARD, Memory, Person
from rules.hero.classes import HeroClass
from rules.story.cast.parts import Part, dealt
from rules.story.codewords import FLED, SPARED
from rules.text.mentions import Ref
from rules.world.hexes import distance
from rules.world.map import SETTLEMENTS

# What a scene may ask for, besides a part. "same" is whoever the scene before had.
GROUPS = ("townsfolk", "companion", "retired-hero", "dead-hero", "same")
# A notice on the board is from one of this many people who live nearest.
_GIVERS = 3
# At this regard or worse, they have no work for the hero.
_UNWILLING = -2
# Of those whom the player has housed in one place, so many are about at once, for so many days.
_NEIGHBOURS, _STINT = 2, 30


def find(game: Game, ref: str | None) -> Person | None:
    """As they are now, whether or not they have been met."""
    if not ref:
        return None
    known = game.thing(Ref(ref))
    return known if isinstance(known, Person) else unmet(game).get(Ref(ref))


def unmet(game: Game) -> Mapping[Ref, Person]:
    """Everybody who can be cast, as they were at the start."""
    return {**dealt(game), **{person.ref: person for person in _earlier_heroes(game)}}


def met(game: Game) -> list[Person]:
    foes = (Ref(f"person/{foe_id(game, memory)}") for memory in (FLED, SPARED))
    refs = (*unmet(game), *foes)
    game.atlas.gather(refs)
    return [person for ref in refs if isinstance(person := game.thing(ref), Person)]


def foe_id(game: Game, memory: str) -> str:
    return f"{memory}-{game.generation}"


def part_of(game: Game, person: Person) -> Part | None:
    return game.ruleset[Part].get(person.part)


def companion_part(game: Game) -> Part | None:
    parts = game.ruleset[Part].values()
    return next((part for part in parts if part.lends and game.hero.suffers(part.lends)), None)


def companion(game: Game) -> Person | None:
    part = companion_part(game)
    return find(game, f"person/cast-{part.id}") if part else None


def candidates(game: Game, roles: tuple[str, ...]) -> Iterator[Person]:
    """Those who are still about."""
    along = companion_part(game) if "companion" in roles else None

    def suits(person: Person) -> bool:
        part = part_of(game, person)
        townsfolk = part and part.sort == "townsfolk" and "townsfolk" in roles
        return bool(person.part in roles or townsfolk or (along and along is part))

    return _still_about(game, suits)


def townsfolk_here(game: Game) -> Iterator[Person]:
    def suits(person: Person) -> bool:
        part = part_of(game, person)
        return bool(part and part.sort == "townsfolk" and person.home == game.campaign.hex)

    return _still_about(game, suits)


def _still_about(game: Game, suits: Callable[[Person], bool]) -> Iterator[Person]:
    """As they are now. `suits` is asked about each of the cast as they were at the start."""
    cast = {ref: first for ref, first in unmet(game).items() if suits(first)}
    game.atlas.gather(cast)
    for ref, first in cast.items():
        person = known if isinstance(known := game.thing(ref), Person) else first
        if person.status == "about":
            yield person


def neighbours(game: Game) -> Iterator[Person]:
    """A few of the player's people, who live here or in the nearest settlement.

    None in ironman, where a home and a regard that cost nothing must not be turned into pay.
    """
    if game.campaign.rules.ironman:
        return
    here = game.campaign.hex
    towns = (site.hex for site in game.sites if site.kind in SETTLEMENTS)
    for spot in dict.fromkeys((here, min(towns, key=lambda town: distance(here, town), default=here))):
        housed = game.atlas.place(spot).people
        first = game.hero.day // _STINT * _NEIGHBOURS
        for at in range(min(_NEIGHBOURS, len(housed))):
            person = game.thing(Ref(housed[(first + at) % len(housed)]))
            if isinstance(person, Person) and person.status == "about" and not person.part:
                yield person


def can_play(game: Game, person: Person, role: str) -> bool:
    """One of the player's people is townsfolk, and can stand in for a part whose trade they follow."""
    part = game.ruleset[Part].get(role)
    return role == "townsfolk" or bool(
        part and part.sort == "townsfolk" and person.trade.lower() in part.trades
    )


def givers(game: Game) -> list[Person]:
    """Those who might pin a notice up here."""
    here, willing = game.campaign.hex, (p for p in candidates(game, ("townsfolk",)) if p.regard > _UNWILLING)
    nearest = sorted(willing, key=lambda person: distance(here, person.home))[:_GIVERS]
    return nearest + [person for person in neighbours(game) if person.regard > _UNWILLING]


def recalled(game: Game, person: Person, ids: tuple[str, ...]) -> Memory | None:
    """The latest of these. What an earlier hero did is not held for or against this one."""
    own = (each for each in reversed(person.memories) if each.generation == game.generation)
    return next((memory for memory in own if memory.id in ids), None)


def with_regard(person: Person, change: int) -> Person:
    return replace(person, regard=max(-MOST_REGARD, min(MOST_REGARD, person.regard + change)))


def with_memory(game: Game, person: Person, id: str, text: str, ending: str = "") -> Person:
    others = (each for each in person.memories if each.id != id)
    memories = (*others, Memory(id, text, game.hero.day, game.generation, ending))
    return replace(person, memories=memories[-MOST_MEMORIES:])


def legend(game: Game, person: Person) -> Forebear | None:
    """The hero of another campaign that this person is, if any."""
    return next((hero for at, hero in enumerate(game.campaign.legends) if person.id == f"legend-{at}"), None)


def _earlier_heroes(game: Game) -> Iterator[Person]:
    for at, hero in enumerate(game.campaign.legends):
        calling = game.ruleset[HeroClass][hero.class_].name.lower()
        yield Person(f"legend-{at}", hero.name, part=f"{hero.end}-hero", trade=calling, home=game.world.home)
