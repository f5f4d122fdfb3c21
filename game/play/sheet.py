"""The left of the play screen: the hero."""

from collections import Counter, defaultdict
from hashlib import blake2b
from typing import Any, NamedTuple

from game.campaigns.store import LoadedCampaign
from game.journal.names import shown_hero
from game.play.stage import Groups
from rules.engine.moves import Move
from rules.hero import pack
from rules.hero.classes import Ability, Spell
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import Item, ItemKind
from rules.hero.traits import ConditionKind
from rules.story.quests.tale import aims


class ItemRow(NamedTuple):
    item: Item
    aside: str
    moves: list[Move]


def sheet(loaded: LoadedCampaign, moves: Groups, editable: bool, shown: str) -> dict[str, Any]:
    """`shown` is the fingerprint of the sheet that the page has. If that is still right, none is drawn."""
    hero, quests = shown_hero(loaded.game), list(aims(loaded.game))
    chips = [(m.id, m.label, m.hint, m.refusal, m.target) for m in (*moves["pack"], *moves["sheet"])]
    drawn_from = f"{loaded.character.sheet}{chips}{quests}{editable}{hero.name}"
    fingerprint = blake2b(drawn_from.encode(), digest_size=8).hexdigest()
    context = {"hero": hero, "capacity": CAPACITY, "shown": fingerprint, "with_sheet": fingerprint != shown}
    if fingerprint == shown:
        return context
    return context | _details(hero, moves) | {"aims": quests}


def _details(hero: Hero, moves: Groups) -> dict[str, Any]:
    rows, ruleset = _rows(hero, moves), hero.ruleset
    laden = [name for name in pack.ANIMALS if name in rows]
    return {
        "advances": [move for move in moves["sheet"] if not move.refusal],
        "conditions": [ruleset[ConditionKind][held.kind] for held in hero.conditions],
        "worn": rows["worn"],
        "pack": rows["pack"],
        "animals": [(ruleset[ItemKind][name], pack.load_on(hero, name), rows[name]) for name in laden],
        "spells": [ruleset[Spell][key] for key in hero.spells],
        "abilities": [ruleset[Ability][key] for key in hero.calling.abilities + hero.trained],
        "trained_weapons": [ruleset[ItemKind][kind] for kind in hero.trained_weapons],
    }


def _rows(hero: Hero, moves: Groups) -> dict[str, list[ItemRow]]:
    """The items in each place."""
    many, chips = Counter(hero.items), defaultdict(list)
    rows: dict[str, list[ItemRow]] = defaultdict(list)
    for move in moves["pack"]:
        chips[move.target].append(move)
    for at, item in pack.distinct(hero.items):
        rows[item.place].append(ItemRow(item, _aside(hero, item, many[item]), chips[at]))
    return rows


def _aside(hero: Hero, item: Item, many: int) -> str:
    if many > 1:
        return f"× {many}"
    if hero.gear.hampered(item):
        return "no hand free"
    if item.value:
        return f"{item.value} gold"
    if item.traits.vitality:
        return f"+{item.traits.vitality} Vitality"
    return item.type.weapon.edge if item.type.weapon else ""
