"""The columns that a file carries, by the name of its list, with the order that it keeps them in."""

from typing import Any, NamedTuple

from game.campaigns.models import Character, Dungeon, Place, Thing
from game.journal.models import Entry, Note
from rules.formats.archive.contents import PackedEntry


class Columns(NamedTuple):
    model: Any
    columns: tuple[str, ...]
    order: tuple[str, ...]
    # The last column is JSON already, and goes into the file as it stands.
    nested: bool = False


TABLES = {
    "heroes": Columns(Character, ("number", "sheet"), ("number",), nested=True),
    "plans": Columns(Dungeon, ("hex", "saved"), ("hex",), nested=True),
    "places": Columns(Place, ("hex", "saved"), ("hex",), nested=True),
    # Not by reference, which each database sorts in its own way.
    "things": Columns(Thing, ("ref", "saved"), ("pk",), nested=True),
    "notes": Columns(
        Note, ("ref", "original", "name", "hex", "text", "closed", "mentions", "pronouns"), ("pk",)
    ),
    "entries": Columns(
        Entry,
        PackedEntry._fields,
        ("turn", "rank", "pk"),
        nested=True,
    ),
}
