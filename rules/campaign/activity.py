"""Something that the hero is in the middle of, and how an encounter tells it the result."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core.core_schema import CoreSchema, tagged_union_schema

from rules.combat.monsters import Monster
from rules.engine.moves import Prompt
from rules.engine.records import Flat
from rules.engine.referee import Referee
from rules.world.hexes import Hex

if TYPE_CHECKING:
    from rules.campaign.game import Game

NOISY_ROUNDS = 5


class Verdict(NamedTuple):
    """How an encounter ended. It is "won" when the way is open, and `how` says what became of the foes."""

    end: Literal["won", "bribed", "fled", "withdrew"]
    # Those who are still there: after a retreat, or because they were only slipped past.
    survivors: tuple[Monster, ...] = ()
    how: Literal["fought", "sneaked", "talked", "scattered"] = "fought"
    rounds: int = 0
    # The hero tried to get round them, and failed.
    blundered: bool = False
    # One of them got away to tell the rest.
    runner: bool = False
    # The hero used the place's prop, and it was loud.
    prop_used: bool = False
    din: bool = False

    @property
    def noise(self) -> int:
        """One for each thing that others would hear, and one for every few rounds."""
        escaped = self.end == "fled"
        return self.rounds // NOISY_ROUNDS + self.blundered + escaped + self.din + 2 * self.runner


class Activity(Flat):
    """A fight, a scene, a visit to the market. With none, the hero is simply in a hex."""

    # Its name in a save.
    kind: str
    # Whether the hero is free to repack, heal and spend experience.
    calm: ClassVar[bool] = False
    # Every kind that has been defined, so that none can be left out of saves.
    kinds: ClassVar[dict[str, type["Activity"]]] = {}

    def __init_subclass__(cls) -> None:
        if kind := vars(cls).get("kind"):
            if kind in Activity.kinds:
                raise TypeError(f"Two activities have the kind {kind!r}.")
            Activity.kinds[kind] = cls

    @property
    def under_way(self) -> bool:
        """Whether the last move was part of this activity, rather than what led to it."""
        return False

    @property
    def pencilled(self) -> tuple[Hex, ...]:
        """A course that it is laying out on the map."""
        return ()

    def resume(self, ref: Referee, game: "Game") -> None:
        """Called whenever it comes to the top of the stack."""

    def hear(self, ref: Referee, game: "Game", verdict: Verdict) -> None:
        """Called when the encounter directly above it ends."""

    def hear_of_failure(self) -> None:
        """Called when a roll is failed in the scene directly above it."""

    def collect_dues(self, ref: Referee, game: "Game") -> None:
        """For a forecast: take now whatever it is sure to take before it ends."""

    def prompt(self, game: "Game") -> Prompt:
        """An activity that always leaves the stack by itself has none."""
        raise NotImplementedError(f"{type(self).__name__} cannot wait for the player.")


def _any_kind(source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
    kinds = {kind: handler.generate_schema(activity) for kind, activity in Activity.kinds.items()}
    return tagged_union_schema(kinds, "kind")


# A save names an activity by its `kind`, never by its class.
AnyActivity = Annotated[Activity, GetPydanticSchema(_any_kind)]
