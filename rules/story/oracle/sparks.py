"""Five d66 tables of prompts, for when the page is blank."""

from collections.abc import Mapping
from functools import cache

from pydantic import Field

from rules.content.ruleset import STANDARD
from rules.content.schema import Definition
from rules.story.oracle.dice import DieSource, parse_dice
from rules.story.oracle.tables import Row, Table, TableRoll, roll_table


class _Sparks(Definition):
    section, prefix = "sparks", "spark"

    entries: tuple[str, ...] = Field(min_length=36, max_length=36)


@cache
def spark_tables() -> Mapping[str, Table]:
    """By id: action, theme, person, place and twist."""
    return {key: _table(sparks) for key, sparks in STANDARD[_Sparks].items()}


def spark(table: str, source: DieSource) -> TableRoll:
    return roll_table(spark_tables()[table], source)


def _table(sparks: _Sparks) -> Table:
    numbered = zip(parse_dice("d66").totals(), sparks.entries, strict=True)
    return Table(sparks.id.capitalize(), "d66", tuple(Row(total, total, text) for total, text in numbered))
