"""The left of the play screen: the hero."""

from collections import Counter, defaultdict
from functools import lru_cache
from hashlib import blake2b
from html import escape
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from game.campaigns.store import Sitting
from game.drawing.icons import icon
from game.drawing.pips import pips
from game.journal.names import shown_hero
from game.play import buttons
from game.play.stage import Groups
from rules.hero import pack
from rules.hero.classes import ABILITIES, SPELLS
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import ITEMS, Item
from rules.hero.traits import CONDITIONS
from rules.story.quests.tale import aims


def sheet(sitting: Sitting, moves: Groups, editable: bool, shown: str) -> dict[str, Any]:
    """`shown` is the fingerprint of the sheet that the page has. If that is still right, none is drawn."""
    hero = shown_hero(sitting.game)
    quests = [(aim.title, aim.text, aim.days_left) for aim in aims(sitting.game)]
    chips = [(m.id, m.label, m.hint, m.refusal, m.target) for m in (*moves["pack"], *moves["sheet"])]
    drawn_from = f"{sitting.character.sheet}{chips}{quests}{editable}{hero.name}"
    fingerprint = blake2b(drawn_from.encode(), digest_size=8).hexdigest()
    context = {"hero": hero, "vitality": max(0, hero.vitality), "capacity": CAPACITY, "shown": fingerprint}
    context |= {"gold": f"{hero.gold:,}", "gems": f"{hero.gems:,}"}
    if fingerprint == shown:
        return context
    return context | _details(hero, moves) | {"with_sheet": True, "aims": quests, "editable": editable}


def _details(hero: Hero, moves: Groups) -> dict[str, Any]:
    rows = _rows(hero, moves)
    animals = [(ITEMS[name], pack.load_on(hero, name), rows[name]) for name in pack.ANIMALS if name in rows]
    return {
        "vitality_pips": pips(hero.vitality, hero.max_vitality),
        "will_pips": pips(hero.will, hero.max_will),
        "advances": buttons.chips(move for move in moves["sheet"] if not move.refusal),
        "conditions": [CONDITIONS[held.kind] for held in hero.conditions],
        "worn": rows.get("worn", ""),
        "pack": rows.get("pack", ""),
        "animals": animals,
        "spells": _links("spell", [(key, SPELLS[key].name) for key in hero.spells]),
        "abilities": _links(
            "ability", [(key, ABILITIES[key].name) for key in hero.calling.abilities + hero.trained]
        ),
        "drills": [ITEMS[kind].name.lower() for kind in hero.trained_weapons],
    }


def _links(kind: str, entries: list[tuple[str, str]]) -> SafeString:
    return mark_safe(
        ", ".join(f'<a href="/reference/{kind}/{key}/" data-about>{name}</a>' for key, name in entries)
    )


def _rows(hero: Hero, moves: Groups) -> dict[str, SafeString]:
    """The items in each place, each with its buttons."""
    many, chips, rows = Counter(hero.items), defaultdict(list), defaultdict(list)
    for move in moves["pack"]:
        chips[move.target].append(move)
    for at, item in pack.distinct(hero.items):
        opening = _opening(item, _aside(hero, item, many[item]))
        rows[item.place].append(f"{opening}{buttons.chips(chips[at])}</details>")
    return {place: mark_safe("".join(html)) for place, html in rows.items()}


@lru_cache(maxsize=2048)
def _opening(item: Item, aside: str) -> str:
    return (
        f'<details class="item" data-fold="{item.place} {escape(item.name)}"><summary>{icon(item.type.icon)}'
        f"<span>{escape(item.name)}</span><small>{aside}</small></summary><p>{escape(item.effect)} "
        f'<a href="/reference/{item.about}/" data-about>Weighs {item.weight}</a></p>'
    )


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
