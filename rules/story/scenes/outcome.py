"""An outcome is a list of effects. It is written as one flat table, whose keys say which effects it has."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeVar

from pydantic import InstanceOf, ValidationInfo, model_serializer, model_validator
from pydantic.fields import FieldInfo

from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.content.schema import Content
from rules.engine.complaints import to_first_fault
from rules.engine.referee import Referee
from rules.engine.stakes import NOTHING, Amounts, Prize, Trouble
from rules.text.phrases import Value

E = TypeVar("E", bound="Effect")
Sort = Literal["scene", "site", "codeword", "tally or clock", "thread", "memory"]


class Link(NamedTuple):
    """A name that one part of the content provides and another relies on."""

    field: str
    sort: Sort
    name: str


def links(field: str, sort: Sort, names: Iterable[str]) -> list[Link]:
    return [Link(field, sort, name) for name in names if name]


@dataclass
class Prospect:
    """What a button may say of one outcome. Each effect adds its part."""

    who: Person | None = None
    loss: Amounts = NOTHING
    mends: Amounts = NOTHING
    # Kinds only: amounts, codewords and titles are left to be found out.
    prizes: set[Prize] = field(default_factory=set)
    troubles: list[Trouble] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    goes_on: bool = False
    # It is noted somewhere, and a later scene may turn on it.
    lingers: bool = False

    def lose(self, more: Amounts) -> None:
        self.loss = self.loss.plus(more)

    def win(self, prize: Prize, provided: object = True) -> None:
        if provided:
            self.prizes.add(prize)


class Setting(Protocol):
    """The scene in which an effect happens."""

    title: str
    person: str

    def words(self, game: Game, text: str) -> str:
        """The scene's own text, with its people as mentions."""

    def module(self, game: Game) -> str:
        """The id of the module that it is from."""

    def subjects(self, game: Game) -> Mapping[str, Value]:
        """What its events are about."""

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None: ...

    def foes_alert(self, game: Game) -> bool: ...

    def go_on(self, ref: Referee, game: Game, scenes: tuple[str, ...], *, shuffle: bool) -> None: ...


class Effect(Content):
    """Its fields are keys of an outcome's table, and writing any of them gives the outcome this effect."""

    # Every kind and its keys, in the order in which they happen.
    kinds: ClassVar[dict[type["Effect"], tuple[str, ...]]] = {}
    # "now" needs a living hero, and "always" does not. One that is "later" may wait for the player.
    when: ClassVar[Literal["now", "always", "later"]] = "now"

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        raise NotImplementedError

    def foresee(self, game: Game, prospect: Prospect) -> None:
        """Adds what the player is told beforehand."""

    def follows(self, verdict: Verdict) -> bool:
        """Whether it still happens after the outcome's fight has ended like this."""
        return True

    def branches(self) -> Iterable["Outcome"]:
        return ()

    def provides(self) -> Iterable[Link]:
        return ()

    def relies_on(self) -> Iterable[Link]:
        return ()


def register(*kinds: type[Effect]) -> None:
    """They happen in this order, after any that are registered already."""
    for kind in kinds:
        if taken := {key for keys in Effect.kinds.values() for key in keys} & set(kind.model_fields):
            raise TypeError(f"Two effects have the key {min(taken)!r}.")
        Effect.kinds[kind] = tuple(kind.model_fields)


class Outcome(Content):
    effects: tuple[InstanceOf[Effect], ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_table(cls, table: object, info: ValidationInfo) -> object:
        """A key that no effect takes is left over, and is refused like any misspelt field."""
        if not isinstance(table, Mapping):
            return table
        if "effects" in table:
            raise ValueError("there is no field called 'effects'")
        left, effects = dict(table), []
        for kind, keys in Effect.kinds.items():
            if not left.keys().isdisjoint(keys):
                own = {key: left.pop(key) for key in keys if key in left}
                effects.append(to_first_fault(kind).validate_python(own, context=info.context))
        return {"effects": tuple(effects), **left}

    @classmethod
    def vocabulary(cls) -> Mapping[str, FieldInfo]:
        return {key: info for kind in Effect.kinds for key, info in kind.vocabulary().items()}

    @model_serializer
    def _as_table(self) -> dict[str, Any]:
        tables = (effect.model_dump(exclude_defaults=True) for effect in self.effects)
        return {key: value for table in tables for key, value in table.items()}

    def find(self, kind: type[E]) -> E | None:
        return next((effect for effect in self.effects if isinstance(effect, kind)), None)

    def prospect(self, game: Game, who: Person | None = None) -> Prospect:
        prospect = Prospect(who)
        for effect in self.effects:
            effect.foresee(game, prospect)
        return prospect

    def all_effects(self) -> Iterator[Effect]:
        """With those that can follow from its fight."""
        for effect in self.effects:
            yield effect
            for branch in effect.branches():
                yield from branch.all_effects()
