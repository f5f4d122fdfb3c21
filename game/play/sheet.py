"""The left of the play screen: the hero."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.journal.names import shown_hero
from game.play.rows import Groups
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.engine.moves import Move
from rules.hero import pack
from rules.hero.classes import Ability, Spell
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import Item, ItemKind
from rules.hero.traits import ConditionKind
from rules.story.cast import roster
from rules.story.tale.views import side_aims, tale_view
from rules.text.mentions import sentence

_GEAR_SHOWN = 4


class Companion(NamedTuple):
    person: Person
    name: str
    lends: str


class ItemRow(NamedTuple):
    item: Item
    aside: str
    moves: list[Move]


def sheet(game: Game, moves: Groups) -> dict[str, Any]:
    hero = shown_hero(game)
    rows, ruleset = _rows(hero, moves), hero.ruleset
    laden = [name for name in pack.ANIMALS if name in rows]
    gear = rows["worn"] + sorted(rows["pack"], key=lambda row: row.item.kind == "food")
    return {
        "hero": hero,
        "capacity": CAPACITY,
        "aims": side_aims(game),
        "tale": tale_view(game),
        "advances": [move for move in moves["sheet"] if not move.refusal],
        "saving_for": [move for move in moves["sheet"] if move.refusal],
        "conditions": list(_conditions(game)),
        "companion": _companion(game),
        "gear": gear[:_GEAR_SHOWN],
        "more_gear": gear[_GEAR_SHOWN:],
        "food": hero.count("food"),
        "animals": [(ruleset[ItemKind][name], pack.load_on(hero, name), rows[name]) for name in laden],
        "spells": [ruleset[Spell][key] for key in hero.spells],
        "abilities": [ruleset[Ability][key] for key in hero.calling.abilities + hero.trained],
        "trained_weapons": [ruleset[ItemKind][kind] for kind in hero.trained_weapons],
    }


def _companion(game: Game) -> Companion | None:
    along, part = roster.companion(game), roster.companion_part(game)
    if not (along and part and part.lends):
        return None
    return Companion(along, game.named(along.name), sentence(game.ruleset[ConditionKind][part.lends].effect))


def _conditions(game: Game) -> Iterator[tuple[str, str]]:
    """What a companion lends goes under their name instead."""
    part = roster.companion_part(game)
    for held in game.hero.conditions:
        kind = game.ruleset[ConditionKind][held.kind]
        if not (part and part.lends == kind.id):
            yield kind.name, kind.effect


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
    if item.type.worn_as and item.place != "worn":
        return "not in hand" if item.type.weapon else "not worn"
    if item.value:
        return f"{item.value} gold"
    if item.traits.vitality:
        return f"+{item.traits.vitality} Vitality"
    return item.type.weapon.edge if item.type.weapon else ""
