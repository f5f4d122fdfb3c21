"""Text that knows which people, places and quests it names, so that a renaming changes just that one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, NewType

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

# A kind and an id, such as "person/mayor-oddny", "place/0306" or "monster/orc".
Ref = NewType("Ref", str)
# What the player calls things.
Names = Mapping[Ref, str]

_INNER_THE = re.compile(r"(?<=[a-z] )The(?= [A-Z])")
# A quest named after a hex that is named after its region is three deep.
_DEEPEST = 5


class Mention(NamedTuple):
    ref: Ref
    # The game's own name for it, which may mention other things, as "Osk's passenger" does.
    name: str


class Text(str):
    """A string with mentions. Join it with `joined` or `fill`: an f-string keeps only its letters."""

    parts: tuple[str | Mention, ...]


def mention(ref: str, name: str) -> str:
    return _text(name, (Mention(Ref(ref), name),))


def joined(pieces: Iterable[str]) -> str:
    pieces = list(pieces)
    letters = flowing("".join(pieces))
    if not any(isinstance(piece, Text) for piece in pieces):
        return letters
    return _text(letters, (part for piece in pieces for part in parts_of(piece)))


def separated(pieces: Iterable[str], between: str = " ") -> str:
    return joined([each for piece in pieces for each in (between, piece)][1:])


def renamed(text: str, names: Names) -> str:
    """With today's names. It keeps the game's own too, so a renaming can be taken back."""
    if not isinstance(text, Text):
        return text
    said = (p if isinstance(p, str) else names.get(p.ref) or renamed(p.name, names) for p in text.parts)
    return _text(flowing("".join(said)), text.parts)


def parts_of(text: str) -> tuple[str | Mention, ...]:
    return text.parts if isinstance(text, Text) else (text,) if text else ()


def refs_in(text: str) -> Iterator[Ref]:
    for part in parts_of(text):
        if isinstance(part, Mention):
            yield part.ref
            yield from refs_in(part.name)


def ref_of(name: str) -> Ref | None:
    """What it names, if it is one mention and nothing else."""
    match parts_of(name):
        case (Mention(ref),):
            return ref
    return None


def own_name(name: str) -> str:
    """The game's name for what a mention names."""
    match parts_of(name):
        case (Mention(_, own),):
            return own
    return name


def hero_ref(number: int) -> Ref:
    return Ref(f"person/hero-{number}")


def is_hero(ref: str) -> bool:
    return ref.startswith("person/hero-")


def sentence(text: str) -> str:
    """With a capital letter."""
    letters = text[:1].upper() + text[1:]
    if not isinstance(text, Text):
        return letters
    first, *rest = text.parts
    first = sentence(first) if isinstance(first, str) else Mention(first.ref, sentence(first.name))
    return _text(letters, (first, *rest))


def flowing(text: str) -> str:
    """A name such as The Crow Downs loses its capital inside a sentence."""
    return _INNER_THE.sub("the", text) if " The " in text and not isinstance(text, Text) else text


def to_json(text: str) -> str | list[Any]:
    """Plain text stays a string. Otherwise: ["Slept in ", ["place/0306", "Dray"], "."]."""
    if not isinstance(text, Text):
        return text
    return [part if isinstance(part, str) else [part.ref, to_json(part.name)] for part in text.parts]


def from_json(saved: object, depth: int = 0) -> str:
    if isinstance(saved, str):
        return saved
    if not isinstance(saved, list) or depth > _DEEPEST:
        raise ValueError("this is not text")
    return joined(part if isinstance(part, str) else _mention_from_json(part, depth) for part in saved)


class KeepMentions:
    """Annotates a saved string: `Annotated[str, Field(max_length=80), KeepMentions]`."""

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        def load(saved: object, check: core_schema.ValidatorFunctionWrapHandler) -> str:
            check(text := from_json(saved))
            return text

        dump = core_schema.plain_serializer_function_ser_schema(to_json)
        return core_schema.no_info_wrap_validator_function(load, handler(source), serialization=dump)


def _mention_from_json(saved: object, depth: int) -> str:
    match saved:
        case [str(ref), name]:
            return mention(ref, from_json(name, depth + 1))
    raise ValueError("a mention is a reference and a name")


def _text(letters: str, parts: Iterable[str | Mention]) -> Text:
    text = Text(letters)
    text.parts = tuple(parts)
    return text
