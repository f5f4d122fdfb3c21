"""What markets sell, ask and pay."""

from functools import partial

from rules.content.ruleset import Ruleset
from rules.hero.hero import Hero
from rules.hero.items import Item, ItemKind, Make, weapons
from rules.hero.magic import share_left
from rules.world.map import SiteKind

SILVERING = 30
# A village sells nothing dearer.
VILLAGE_LIMIT = 25
_SHELVES = ("provisions", "armour", "weapons", "alchemy", "tools", "animals")


def price(item: Item) -> int:
    plain = item.type.price
    return {"masterwork": 5 * plain + 50, "silver": plain + SILVERING}.get(item.make or "", plain)


def offer(hero: Hero, item: Item) -> int:
    return _offer(item, trading=hero.has("trading"))


def best_offer(item: Item) -> int:
    return _offer(item, trading=True)


def sold_new(item: Item) -> bool:
    return item.make in ("masterwork", "silver") or (item.make is None and item.type.price > 0)


def _offer(item: Item, *, trading: bool) -> int:
    """Art fetches face value, fine and magic things a flat price, gear half: a tenth more with Trading."""
    kind = item.type
    if item.value:
        return item.value
    flat = item.ruleset[Make][item.make].resale if item.make else kind.resale
    if flat is not None:
        return round(flat * share_left(item))
    return kind.price // 2 + trading * (kind.price // 10)


def stock(ruleset: Ruleset, size: SiteKind) -> tuple[tuple[str, Item], ...]:
    """Each item for sale, under its heading."""
    item_of, kinds = partial(Item, ruleset=ruleset), ruleset[ItemKind].values()
    plain = [(shelf, item_of(kind.id)) for shelf in _SHELVES for kind in kinds if kind.shelf == shelf]
    if size == "village":
        return tuple((shelf, item) for shelf, item in plain if price(item) <= VILLAGE_LIMIT)
    fine = [("masterwork", item_of(kind, "masterwork")) for kind in (*weapons(ruleset), "gauntlets")]
    silver = [("silver", item_of(kind, "silver")) for kind in ("dagger", "spear", "sword", "mace")]
    return (*plain, *fine, *(silver if size == "city" else ()))
