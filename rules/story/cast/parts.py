"""The parts that every world fills, and the people whom its seed deals for them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.things import Id, Person, Pronouns
from rules.content.ruleset import Ruleset, cached_in_ruleset
from rules.content.schema import Definition, Settings
from rules.engine.records import Name
from rules.hero.creation import HeroNames
from rules.hero.traits import ConditionId
from rules.text.mentions import Ref
from rules.world.chance import Chance
from rules.world.hexes import Hex

Several = Annotated[tuple[Name, ...], Field(min_length=1)]


class Part(Definition):
    section, prefix = "parts", "part"

    id: Id
    sort: Literal["townsfolk", "rival", "companion"] = "townsfolk"
    # A world picks one of each. A want follows "wants", and a faction follows "one of".
    trades: Several
    wants: Several
    factions: Several
    # For the epilogue, if they think well of the hero and if they do not.
    fond: str
    cold: str
    # The condition that a hero has while this companion is with them.
    lends: ConditionId | None = None
    # What a companion says, by the code of the event that prompts it.
    opinions: Mapping[str, tuple[str, ...]] = {}


class CastRules(Settings):
    section = "casting"

    given: dict[Pronouns, Several]
    foe_names: Several
    # The cast live in this many settlements, the nearest to home.
    homes: Annotated[int, Field(ge=1)]
    # One drawn scene in so many begins an arc, while fewer than `most_arcs` are under way.
    opening_odds: Annotated[int, Field(ge=1)]
    familiar_opening_odds: Annotated[int, Field(ge=1)]
    most_arcs: int
    # Of the arcs that these scenes open, a campaign has only so many, which leaves some for the next.
    arcs: tuple[str, ...]
    arcs_dealt: Annotated[int, Field(ge=0)]
    # Days after which a scene that has found no occasion stops waiting.
    patience: int
    # Days before the rival goes after a job with no deadline, and the days that the hero then has left.
    neglect: int
    grace: int
    # Days before a foe comes back, and the Vitality that they have put on.
    foe_returns: int
    foe_grows: int
    # Gold up to this is no prize in the worst country.
    petty_gold: int
    # For each danger tier, the least and the most that a scene's foes may be worth.
    foes_worth: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]]


def dealt(game: Game) -> Mapping[Ref, Person]:
    """The cast as they are before anybody has met them."""
    world = game.world
    homes = [site.hex for site in world.settlements] or [world.home]
    return _deal(game.ruleset, world.seed, tuple(homes[: game.ruleset.one(CastRules).homes]))


@cached_in_ruleset
def _deal(ruleset: Ruleset, seed: str, homes: tuple[Hex, ...]) -> Mapping[Ref, Person]:
    chance, given = Chance(seed, "cast"), ruleset.one(CastRules).given
    names = {pronouns: chance.deck(listed) for pronouns, listed in given.items()}
    families, towns = chance.deck(ruleset.one(HeroNames).family), chance.deck(homes)
    sorts, cast = chance.deck([*given] * 3), {}
    for part in ruleset[Part].values():
        pronouns = next(sorts)
        person = Person(
            f"cast-{part.id}",
            f"{next(names[pronouns])} {next(families)}",
            part=part.id,
            pronouns=pronouns,
            trade=chance.pick(part.trades),
            want=chance.pick(part.wants),
            home=next(towns),
            faction=chance.pick(part.factions),
        )
        cast[person.ref] = person
    return cast
