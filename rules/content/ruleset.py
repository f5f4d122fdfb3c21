"""All the content that one game plays by."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, Self, TypeVar

from rules.content.modules import DATA, ContentError, Fault, Module, Source, open_module


class Catalogued(Protocol):
    """Content with many entries, such as monsters."""

    @classmethod
    def catalogue(cls, ruleset: "Ruleset") -> Mapping[str, Self]: ...


class Single(Protocol):
    """Content of which a ruleset has one, such as the table of wanderers."""

    @classmethod
    def load(cls, ruleset: "Ruleset") -> Self: ...


C = TypeVar("C", bound=Catalogued)
S = TypeVar("S", bound=Single)
P = ParamSpec("P")
R = TypeVar("R")


class Ruleset:
    """`ruleset[Monster]["orc"]` and `ruleset.one(Wandering)`. Each kind is validated when first wanted."""

    def __init__(self, modules: Iterable[Module]) -> None:
        self.modules = tuple(modules)
        self._loaded: dict[type, Any] = {}
        self.caches: dict[object, Callable[..., Any]] = {}
        ids = [module.id for module in self.modules]
        for key in ids:
            if ids.count(key) > 1:
                raise ContentError(f"two modules have the id {key!r}")

    def __getitem__(self, kind: type[C]) -> Mapping[str, C]:
        try:
            entries: Mapping[str, C] = self._loaded[kind]
        except KeyError:
            entries = self._loaded.setdefault(kind, kind.catalogue(self))
        return entries

    def one(self, kind: type[S]) -> S:
        try:
            loaded: S = self._loaded[kind]
        except KeyError:
            loaded = self._loaded.setdefault(kind, kind.load(self))
        return loaded

    @property
    def added(self) -> tuple[Module, ...]:
        """The modules that are not part of every game."""
        return tuple(module for module in self.modules if module.text)

    @cached_property
    def short_game(self) -> Module | None:
        """The module that takes the place of the tale, if any does."""
        return next((module for module in self.added if module.short_game), None)

    def complain(self, *faults: Fault) -> None:
        """A checker's ruleset takes note instead, and loading goes on without the faulty entry."""
        raise ContentError("\n".join(map(str, faults))) from None

    def sources(self, section: str) -> Iterator[Source]:
        return (source for module in self.modules for source in module.sources(section))

    def __repr__(self) -> str:
        return f"<Ruleset {', '.join(module.id for module in self.modules)}>"


def cached_in_ruleset(rule: Callable[Concatenate[Ruleset, P], R]) -> Callable[Concatenate[Ruleset, P], R]:
    """An `lru_cache` of its own would keep alive every ruleset that it was given, at megabytes each."""

    @wraps(rule)
    def cached(ruleset: Ruleset, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if rule not in ruleset.caches:
            ruleset.caches[rule] = lru_cache(maxsize=512)(partial(rule, ruleset))
        found: R = ruleset.caches[rule](*args, **kwargs)
        return found

    return cached


# The rulebook first, since every other module builds on it.
STANDARD = Ruleset(
    open_module(file.parent)
    for file in sorted(DATA.glob("*/module.toml"), key=lambda file: (file.parent.name != "core", file))
)
