"""Building blocks for saved state."""

from typing import Annotated, Self

from pydantic import Field, PlainSerializer

from rules.text.mentions import KeepMentions

Count = Annotated[int, Field(ge=0, le=10**9)]
Name = Annotated[str, Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f]+$"), KeepMentions]
# Sorted when saved, so that equal games give equal files.
Words = Annotated[frozenset[str], PlainSerializer(sorted, return_type=list[str])]
Numbers = Annotated[frozenset[int], PlainSerializer(sorted, return_type=list[int])]
Prose = Annotated[str, Field(max_length=4000), KeepMentions]


class Flat:
    """A mutable record whose fields all hold immutable values, so that a shallow copy is a checkpoint."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin
