"""What a move reports. The page, the chronicle and the exports all render these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import ConfigDict, TypeAdapter

from rules.text.mentions import KeepMentions, Ref
from rules.text.phrases import Plain

# roll: dice, with what they were for.  note: a result in numbers.  tale: prose for the stage.
# line: a sentence for the chronicle.  tag: a person met, or a quest or clock changed, for its history.
# find: a piece of treasure, for the stage alone.
EventKind = Literal["roll", "note", "tale", "find", "line", "tag"]
STAGED = ("roll", "note", "tale")


@dataclass(frozen=True, slots=True)
class Roll:
    faces: tuple[int, ...]
    # The face that counted, or for morale, their sum.
    result: int
    # 0 on a table, where no face is a success.
    needed: int = 0
    # Why each die after the first was rolled.
    sources: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.result >= self.needed


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    # Kept as it was told, so that rewording a phrase never rewrites an old journal.
    text: Annotated[str, KeepMentions]
    day: int = 0
    hex: int = 0
    roll: Roll | None = None
    # What happened, such as "market.bought", with the values that its phrase was given.
    code: str = ""
    values: Mapping[str, Plain] = field(default_factory=dict, hash=False)
    about: tuple[Ref, ...] = ()


_EVENTS = TypeAdapter(list[Event], config=ConfigDict(defer_build=True))


def dump_events(events: Sequence[Event]) -> str:
    return _EVENTS.dump_json(list(events), exclude_defaults=True).decode() if events else ""


def load_events(saved: str) -> list[Event]:
    return _EVENTS.validate_json(saved) if saved else []
