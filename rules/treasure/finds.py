"""One treasure roll, from its first table to the thing found."""

from dataclasses import dataclass, replace

from rules.content.ruleset import STANDARD
from rules.content.schema import Settings
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.hero import rolls
from rules.hero.hero import Hero
from rules.hero.items import ITEMS, WEAPONS, Item, phrases
from rules.text.grammar import gold
from rules.treasure.tables import FIRST_TABLE, TABLES, FindKind, Row, TableId

CHOOSABLE_WEAPONS = (*WEAPONS, "gauntlets")


class ArtObjects(Settings):
    section = "art"

    # By encumbrance, from 0.
    names: tuple[tuple[str, ...], ...]


ART = STANDARD.one(ArtObjects)


@dataclass(frozen=True, slots=True)
class Find:
    # The table to roll on next, or None when the find is complete.
    table: TableId | None = FIRST_TABLE
    # The face whose row waits for the player to choose a weapon.
    choosing: Count = 0
    kind: FindKind | None = None
    # The last may still be being rolled up.
    items: tuple[Item, ...] = ()
    coins: Count = 0
    gems: Count = 0

    @property
    def gold(self) -> int:
        return self.coins + self.gems + sum(item.value for item in self.items)

    @property
    def phrases(self) -> list[str]:
        form = " (partly in gems)" if self.coins and self.gems else " in gems" * bool(self.gems)
        money = self.coins + self.gems
        return [*([gold(money) + form] if money else ()), *phrases(self.items)]


def roll_table(ref: Referee, hero: Hero, find: Find) -> Find:
    table = TABLES[find.table or FIRST_TABLE]
    face = 1
    if table.needs_die:
        face = rolls.fate_table(
            ref, hero, table.name, lambda face: table.row(face).text, lambda face: table.row(face).best
        )
    row = table.row(face)
    ref.note(f"{row.text}.")
    find = replace(find, kind=find.kind or table.kind)
    if row.choose_weapon:
        return replace(find, choosing=face)
    if row.next_for(hero) != row.then:
        ref.note(f"It would be no use to you, so roll on {TABLES[row.instead].name} instead.")
    if row.item:
        title = ref.pick("art", ART.names[row.bulk]) if row.bulk is not None else ""
        find = replace(find, items=(*find.items, Item(row.item, title=title, bulk=row.bulk)))
    if row.worth:
        amount = rolls.fate_amount(ref, hero, "Gold pieces")
        ref.note(f"{amount} gold.")
        find = _add_worth(find, row.worth, amount)
    return _follow(find, row, row.next_for(hero))


def roll_whole(ref: Referee, hero: Hero, table: str = FIRST_TABLE) -> Find:
    """A roll with no player to ask. Given the choice of a weapon, it takes the class's usual one."""
    find = Find(table)
    while find.table:
        find = choose_weapon(find, hero.calling.weapon) if find.choosing else roll_table(ref, hero, find)
    return find


def choose_weapon(find: Find, kind: str) -> Find:
    row = TABLES[find.table or FIRST_TABLE].row(find.choosing)
    weapon = ITEMS[kind].weapon
    then = (weapon and weapon.ranged and row.if_ranged) or row.then
    return _follow(replace(find, choosing=0, items=(*find.items, Item(kind))), row, then)


def _add_worth(find: Find, worth: str, amount: int) -> Find:
    if worth == "coins":
        return replace(find, coins=find.coins + amount)
    if worth == "gems":
        return replace(find, gems=find.gems + amount)
    art = find.items[-1]
    return replace(find, items=(*find.items[:-1], replace(art, value=art.value + amount)))


def _follow(find: Find, row: Row, then: str) -> Find:
    items = (*find.items[:-1], replace(find.items[-1], make=row.make)) if row.make else find.items
    return replace(find, items=items, table=then or None)
