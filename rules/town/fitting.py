"""What becomes of a purchase: it is put on, or its row has said why not."""

from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import Item
from rules.text.grammar import listed
from rules.town import prices


def advice(hero: Hero, item: Item) -> str:
    """The end of a row's hint. Nothing if the item simply goes on, or is not for wearing."""
    in_the_way = pack.displaced(hero, item) if item.type.worn_as else []
    if not in_the_way:
        return ""
    yours = f"your {listed(other.noun for other in in_the_way)}"
    if _supersedes(hero, item):
        return f". Replaces {yours}, which you keep"
    if any(other.type.worn_as != item.type.worn_as for other in in_the_way):
        return f". Packed, and no use until you put away {yours}: you have only two hands"
    return f". Packed as a spare: you go on using {yours}"


def burden(hero: Hero, item: Item, price: int) -> str:
    """A warning for the end of a row's hint, if buying this would leave the hero unable to move."""
    if not item.weight or hero.gold < price or hero.load + item.weight <= CAPACITY:
        return ""
    laden = hero.copy()
    laden.gold -= price
    pack.add(laden, item)
    return f". Too heavy: you would be carrying {laden.load} of {CAPACITY}" if laden.overloaded else ""


def hand_over(ref: Referee, hero: Hero, item: Item) -> None:
    old = pack.displaced(hero, item) if _supersedes(hero, item) else []
    pack.add(hero, item)
    if old:
        pack.put(hero, hero.items[-1], "worn")
        ref.note("market.put-away", items=old)


def _supersedes(hero: Hero, item: Item) -> bool:
    """Only cheaper shop goods of the same sort give way. Whether magic should is for the player to say."""
    return bool(item.type.worn_as) and all(
        other.type.worn_as == item.type.worn_as
        and (prices.sold_new(other) or (other.type.shelf and not other.make))
        and prices.price(other) < prices.price(item)
        for other in pack.displaced(hero, item)
    )
