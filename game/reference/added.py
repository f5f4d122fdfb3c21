"""Entries for what a campaign's own modules add. Their words are a player's, so none of it is Markdown."""

from typing import NamedTuple

from rules.combat.monsters import Monster
from rules.combat.specials import Special
from rules.combat.traps import Trap
from rules.content.ruleset import Ruleset
from rules.hero.items import Item, ItemKind
from rules.hero.traits import ConditionKind


class Added(NamedTuple):
    name: str
    paragraphs: list[str]


def added_entry(ruleset: Ruleset, kind: str, key: str) -> Added | None:
    if kind == "monster" and (monster := ruleset[Monster].get(key)):
        return Added(
            monster.name, [monster.stats, *(f"{each.name}: {each.text}" for each in monster.its_specials)]
        )
    if kind == "item" and (item := ruleset[ItemKind].get(key)):
        return Added(item.name, [Item(key, ruleset=ruleset).effect, f"Weighs {item.weight}"])
    described: Special | Trap | ConditionKind | None = {
        "special": ruleset[Special].get(key),
        "trap": ruleset[Trap].get(key),
        "condition": ruleset[ConditionKind].get(key),
    }.get(kind)
    return Added(described.name, [described.text]) if described else None
