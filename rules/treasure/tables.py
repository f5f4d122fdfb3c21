"""The treasure tables as data."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from rules.content.ruleset import Ruleset
from rules.content.schema import Content, Definition, id_of
from rules.hero.classes import AbilityId
from rules.hero.hero import Hero
from rules.hero.items import ItemId, MakeId

FindKind = Literal[
    "coins", "gems", "art", "alchemical", "masterwork", "potion", "scroll",
    "wondrous", "wand", "staff", "jewellery", "weapon", "armour", "artifact",
]  # fmt: skip


class TreasureRow(Content):
    on: tuple[int, int]
    text: str
    # The table to roll on next.
    then: str = ""
    # A hero without this ability rolls on `instead`.
    needs: AbilityId | None = None
    instead: str = ""
    # What the row gives: 1d6 gold of something, an item, or part of the item being rolled up.
    worth: Literal["coins", "gems", "art"] | None = None
    item: ItemId | None = None
    make: MakeId | None = None
    bulk: int | None = None
    # The player picks the type of weapon. `if_ranged` replaces `then` for a bow, sling or crossbow.
    choose_weapon: bool = False
    if_ranged: str = ""
    # Better in every way than the table's other rows, so nobody would pay to reroll it.
    best: bool = False

    def next_for(self, hero: Hero) -> str:
        return self.instead if self.needs and not hero.has(self.needs) else self.then


class TreasureTable(Definition):
    section, prefix = "treasure", "treasure"

    name: str
    rows: tuple[TreasureRow, ...]
    # What a find is, once it has reached this table.
    kind: FindKind | None = None

    @model_validator(mode="after")
    def _covers_its_die(self) -> Self:
        if [face for row in self.rows for face in range(row.on[0], row.on[1] + 1)] != [1, 2, 3, 4, 5, 6]:
            raise ValueError("rows must cover 1 to 6, in order, once each")
        return self

    @property
    def needs_die(self) -> bool:
        return len(self.rows) > 1

    def row(self, face: int) -> TreasureRow:
        return next(row for row in self.rows if face <= row.on[1])


TableId = Annotated[str, id_of(TreasureTable, "treasure table")]
FIRST_TABLE = "treasure"


def starting_tables(ruleset: Ruleset) -> list[TreasureTable]:
    """Those that a roll can begin on. The rest only finish an item that another table began."""
    broad = (FIRST_TABLE, "valuables", "items", "special")
    return [
        t for t in ruleset[TreasureTable].values() if t.kind or t.id in broad or t.id.startswith("magic-")
    ]
