"""Checks other programs' JSON against the shape we expect."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.engine.complaints import complaint
from rules.formats.homebrew.text import ReadError


class Shape(BaseModel):
    """Fields that we do not use are ignored."""

    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True, allow_inf_nan=False)


S = TypeVar("S", bound=Shape)


def shaped(shape: type[S], value: object, what: str) -> S:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        path = (f"entry {step + 1}" if isinstance(step, int) else step for step in fault["loc"])
        raise ReadError(f"{', '.join((what, *path))}: {complaint(fault)}.") from None
