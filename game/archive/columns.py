"""The columns that a file carries, by the name of its list, with the order that it keeps them in."""

from typing import Any, NamedTuple

from game.campaigns.models import Character, Dungeon, Place, Thing
from game.journal.models import Entry, Note
from rules.formats.archive.contents import PackedEntry


class Table(NamedTuple):
    model: Any
    columns: tuple[str, ...]
    order: tuple[str, ...]
    # The last column is JSON already, and goes into the file as it stands.
    nested: bool = False


TABLES = {
    "heroes": Table(Character, ("number", "sheet"), ("number",), nested=True),
    "plans": Table(Dungeon, ("hex", "saved"), ("hex",), nested=True),
    "places": Table(Place, ("hex", "saved"), ("hex",), nested=True),
    # Not by reference, which each database sorts in its own way.
    "things": Table(Thing, ("ref", "saved"), ("pk",), nested=True),
    "notes": Table(
        Note, ("ref", "original", "name", "hex", "text", "closed", "mentions", "pronouns"), ("pk",)
    ),
    "entries": Table(
        Entry,
        PackedEntry._fields,
        ("turn", "rank", "pk"),
        nested=True,
    ),
}
