"""Entries for items, enchantments and the treasure tables."""

from collections.abc import Iterator

from game.reference.entries import Article, line, link, links, paragraphs, table
from rules.content.ruleset import STANDARD
from rules.hero.classes import Ability, Spell
from rules.hero.creation import create_hero
from rules.hero.items import Item, ItemKind, Make
from rules.hero.traits import Traits
from rules.text.grammar import listed
from rules.text.mentions import sentence
from rules.town import prices
from rules.treasure.tables import FIRST_TABLE, TreasureRow, TreasureTable

_FOUND_AS = {"potion": "Potions", "scroll": "Scrolls", "wand": "Wands", "staff": "Staves"}
_FOUND_AS |= {"wondrous": "Wondrous items", "jewellery": "Jewellery", "artifact": "Artifacts"}
_ITEM_GROUPS = ("Weapons", "Armour", "Provisions", "Tools", "Alchemy", "Animals", *_FOUND_AS.values())


def items() -> list[Article]:
    rank = {group: at for at, group in enumerate(_ITEM_GROUPS)}
    return sorted(_items(), key=lambda entry: rank.get(entry.group, len(rank)))


def _items() -> Iterator[Article]:
    seller = create_hero("Anybody")
    for kind in STANDARD[ItemKind].values():
        item = Item(kind.id)
        price = (f"{kind.price} gold" if kind.price else "Free") if kind.shelf else ""
        offer = prices.offer(seller, item)
        facts = (
            ("Price", price),
            ("Sells for", f"{offer} gold" if offer else ""),
            ("Weight", str(kind.weight)),
        )
        found = [
            each for each in STANDARD[TreasureTable].values() if any(row.item == kind.id for row in each.rows)
        ]
        body = paragraphs(*_uses(kind.traits), _wearing(kind), line("Found on", links("table", found)))
        shelf = next((_FOUND_AS[t.kind] for t in map(_root, found) if t.kind in _FOUND_AS), "Odds and ends")
        summary = f"{item.effect or 'Does whatever its enchantment does'}."
        group = sentence(kind.shelf or shelf)
        yield Article("item", kind.id, kind.name, summary, group, price, kind.icon, facts, body)


def makes() -> Iterator[Article]:
    for make in STANDARD[Make].values():
        traits = make.traits
        found = (
            each for each in STANDARD[TreasureTable].values() if any(row.make == make.id for row in each.rows)
        )
        body = paragraphs(*_uses(traits), line("Found on", links("table", found)))
        group = "Magic weapons" if traits.enchanted else "Armour, amulets and rings"
        if traits.masterwork or traits.silver:
            sword = Item("sword", make.id)
            group = "Fine weapons"
            body = paragraphs(f"{sentence(sword.phrase)} costs {prices.price(sword)} gold.", body)
        summary, facts = f"{sentence(', '.join(traits.effects()))}.", (("Sells for", f"{make.resale} gold"),)
        yield Article("make", make.id, make_name(make), summary, group, "", "wand-sparkles", facts, body)


def tables() -> Iterator[Article]:
    for each in STANDARD[TreasureTable].values():
        rows = (("–".join(map(str, dict.fromkeys(r.on))), _result(r), _next(r, each)) for r in each.rows)
        body = paragraphs(
            table(("Die", "Result", "Then"), rows), line("Reached from", links("table", _sources(each)))
        )
        summary = f"{'; '.join(row.text for row in each.rows)}."
        group = "Finds" if _root(each).kind else "First steps"
        yield Article("table", each.id, each.name, summary, group, icon="dice-5", body=body)


def make_name(make: Make) -> str:
    names = (name.format("").strip().removeprefix("of ") for name in (make.name, make.blunt_name) if name)
    return listed(names, "or")


def _uses(traits: Traits) -> Iterator[str]:
    yield line("Casts", links("spell", (STANDARD[Spell][key] for key in traits.casts)))
    yield line("Passes", links("ability", (STANDARD[Ability][key] for key in traits.passes)))
    if traits.needs:
        yield f"**Needs:** {link('ability', STANDARD[Ability][traits.needs])}, or 1 XP for each use."


def _wearing(kind: ItemKind) -> str:
    return "It works only while you [wear or hold it](topic/hero)." if kind.slot else ""


def _sources(wanted: TreasureTable) -> Iterator[TreasureTable]:
    """The other tables that lead to it."""
    for other in STANDARD[TreasureTable].values():
        if other is not wanted and any(wanted.id in (r.then, r.instead, r.if_ranged) for r in other.rows):
            yield other


def _root(each: TreasureTable) -> TreasureTable:
    """The table that says what kind of find this one belongs to."""
    return each if each.kind or each.id == FIRST_TABLE else _root(next(_sources(each)))


def _result(row: TreasureRow) -> str:
    about = f"make/{row.make}" if row.make else f"item/{row.item}" if row.item else ""
    text = f"[{row.text}]({about})" if about else row.text
    return f"{text}: 1d6 gold" if row.worth else text


def _next(row: TreasureRow, own: TreasureTable) -> str:
    if not row.then:
        return "Done"
    text = "Roll again" if row.then == own.id else link("table", STANDARD[TreasureTable][row.then])
    if row.needs:
        lacking = STANDARD[Ability][row.needs].name.lower()
        text += f" or, without {lacking}, {link('table', STANDARD[TreasureTable][row.instead])}"
    if row.if_ranged:
        text += f" or {link('table', STANDARD[TreasureTable][row.if_ranged])}"
    return text
