"""Exact chances on the treasure tables, for a hero who spends nothing and with Luck keeps the higher die."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, get_args

from rules.hero.hero import Hero
from rules.hero.pools import fate_pool
from rules.odds.solving import Budget, solve
from rules.treasure.tables import FIRST_TABLE, FindKind, TreasureRow, TreasureTable

# No table has a space in its id.
_FOUND, _MISSED = "was found", "was missed"


class RowOdds(NamedTuple):
    row: TreasureRow
    # On one roll of its own table.
    on_table: float
    # That one treasure roll comes to it at least once. An enchantment assumes a weapon that can take it.
    overall: float


def find_chances(hero: Hero) -> dict[FindKind, float]:
    """The chance that one treasure roll gives each kind of find."""
    chances = _on_table(hero)

    def chance_of(kind: FindKind) -> float:
        def after(table: TreasureTable, row: TreasureRow) -> str:
            if table.kind:
                return _FOUND if table.kind == kind else _MISSED
            return row.next_for(hero)

        return _reach(hero, chances, after)

    return {kind: chance_of(kind) for kind in get_args(FindKind)}


def row_chances(hero: Hero, table_id: str) -> tuple[RowOdds, ...]:
    """The chances of each row of a table, in order."""
    chances = _on_table(hero)

    def chance_of(wanted: TreasureRow) -> float:
        def after(table: TreasureTable, row: TreasureRow) -> str:
            if row is wanted:
                return _FOUND
            return table_id if row.if_ranged == table_id else row.next_for(hero)

        return _reach(hero, chances, after)

    return tuple(
        RowOdds(row, chances[row.on], chance_of(row)) for row in hero.ruleset[TreasureTable][table_id].rows
    )


def _on_table(hero: Hero) -> dict[tuple[int, int], float]:
    at_least = {face: fate_pool(hero, face).chance for face in range(1, 8)}
    return {(low, high): at_least[low] - at_least[high + 1] for low in range(1, 7) for high in range(low, 7)}


def _reach(
    hero: Hero, chances: dict[tuple[int, int], float], after: Callable[[TreasureTable, TreasureRow], str]
) -> float:
    def successors(table_id: str) -> dict[str, float]:
        table = hero.ruleset[TreasureTable][table_id]
        onward: dict[str, float] = {}
        for row in table.rows:
            then = after(table, row) or _MISSED
            onward[then] = onward.get(then, 0.0) + chances[row.on]
        return onward

    return solve(FIRST_TABLE, successors, {_FOUND: (1.0, 0.0, 0.0), _MISSED: (0.0, 0.0, 0.0)}, Budget(inf))[0]
