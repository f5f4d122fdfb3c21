"""What every check shares."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass

from pydantic import BaseModel

from rules.campaign.hexset import HexSet
from rules.saves import BadSave
from rules.world.hexes import Hex
from rules.world.map import World

# A tenth of what a stored count can hold, so that play has room to add to any number in a file.
LARGEST = 10**8
LONGEST_TEXT = 20_000
_NAME = re.compile(r"[^\x00-\x1f]{1,80}")


def need(holds: object, fault: str) -> None:
    if not holds:
        raise BadSave(fault)


@contextmanager
def within(part: str) -> Iterator[None]:
    """Says where a fault was found."""
    try:
        yield
    except BadSave as fault:
        raise BadSave(f"{part}: {fault}") from None


def brief(fault: Exception) -> str:
    """A message may quote the file, at any length."""
    return f"{str(fault)[:300].rstrip('.')}."


def on_map(world: World, what: str, spots: Iterable[Hex | None]) -> None:
    for spot in spots:
        if spot is not None and spot not in world.terrain:
            raise BadSave(f"{what} is at hex {spot:04d}, which is not on the map")


def named(what: str, names: Iterable[str]) -> None:
    """Play copies these into records that hold no more than a name."""
    need(all(map(_NAME.fullmatch, names)), f"{what} needs a name of 1 to 80 characters, on one line")


def check_sizes(value: object, field: str = "a value") -> None:
    """Every number and text in a record, however deep."""
    match value:
        case None | HexSet():
            pass
        case int() | float():
            if not abs(value) <= LARGEST:
                raise BadSave(f"{field} is past the limit of {LARGEST:,}")
        case str():
            if len(value) > LONGEST_TEXT:
                raise BadSave(f"{field} runs past {LONGEST_TEXT:,} characters")
        case tuple() | list() | frozenset():
            for each in value:
                check_sizes(each, field)
        case Mapping():
            check_sizes([*value, *value.values()], field)
        case BaseModel():
            # Its fields alone: what it has cached may lead back to itself.
            for name in type(value).model_fields:
                check_sizes(getattr(value, name), name)
        case _ if is_dataclass(value):
            for part in fields(value):
                check_sizes(getattr(value, part.name), part.name)
