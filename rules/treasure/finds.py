"""One treasure roll, from its first table to the thing found."""

from dataclasses import dataclass, replace

from rules.content.schema import Settings
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.hero import rolls
from rules.hero.hero import Hero
from rules.hero.items import Item, phrases
from rules.text.grammar import gold
from rules.text.phrases import phrase
from rules.treasure.tables import FIRST_TABLE, FindKind, TableId, TreasureRow, TreasureTable


class ArtObjects(Settings):
    section = "art"

    # By encumbrance, from 0.
    names: tuple[tuple[str, ...], ...]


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

    def next_table(self, hero: Hero) -> TreasureTable:
        return hero.ruleset[TreasureTable][self.table or FIRST_TABLE]

    @property
    def gold(self) -> int:
        return self.coins + self.gems + sum(item.value for item in self.items)

    @property
    def phrases(self) -> list[str]:
        form = "" if not self.gems else " (partly in gems)" if self.coins else " in gems"
        money = self.coins + self.gems
        return [*([gold(money) + form] if money else ()), *phrases(self.items)]


def roll_table(ref: Referee, hero: Hero, find: Find) -> Find:
    table = find.next_table(hero)
    face = 1
    if table.needs_die:
        face = rolls.fate_table(
            ref,
            hero,
            phrase("treasure.table", table=table),
            lambda face: table.row(face).text,
            lambda face: table.row(face).best,
            key=table.id,
        )
    row = table.row(face)
    ref.note("treasure.row", row=row.text, table=table)
    find = replace(find, kind=find.kind or table.kind)
    if row.choose_weapon:
        return replace(find, choosing=face)
    if row.next_for(hero) != row.then:
        ref.note("treasure.no-use", table=hero.ruleset[TreasureTable][row.instead])
    if row.item:
        title = ref.pick("art", hero.ruleset.one(ArtObjects).names[row.bulk]) if row.bulk is not None else ""
        find = replace(
            find, items=(*find.items, Item(row.item, title=title, bulk=row.bulk, ruleset=hero.ruleset))
        )
    if row.worth:
        amount = rolls.fate_amount(ref, hero, "treasure.amount")
        ref.note("treasure.gold", gold=amount)
        find = _add_worth(find, row.worth, amount)
    return _follow(find, row, row.next_for(hero))


def roll_whole(ref: Referee, hero: Hero, table: str = FIRST_TABLE) -> Find:
    """A roll with no player to ask. Given the choice of a weapon, it takes the class's usual one."""
    find = Find(table)
    while find.table:
        find = (
            choose_weapon(hero, find, hero.calling.weapon) if find.choosing else roll_table(ref, hero, find)
        )
    return find


def choose_weapon(hero: Hero, find: Find, kind: str) -> Find:
    row = find.next_table(hero).row(find.choosing)
    weapon = hero.item(kind).type.weapon
    then = (weapon and weapon.ranged and row.if_ranged) or row.then
    return _follow(replace(find, choosing=0, items=(*find.items, hero.item(kind))), row, then)


def _add_worth(find: Find, worth: str, amount: int) -> Find:
    if worth == "coins":
        return replace(find, coins=find.coins + amount)
    if worth == "gems":
        return replace(find, gems=find.gems + amount)
    art = find.items[-1]
    return replace(find, items=(*find.items[:-1], replace(art, value=art.value + amount)))


def _follow(find: Find, row: TreasureRow, then: str) -> Find:
    items = (*find.items[:-1], replace(find.items[-1], make=row.make)) if row.make else find.items
    return replace(find, items=items, table=then or None)
