"""One move for an overloaded hero: put spare things to use, then leave what is worth least for its weight."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.campaign import belongings, stake
from rules.campaign.game import Game
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import health, magic, pack
from rules.hero.hero import CAPACITY, COINS_PER_POINT, GEMS_PER_POINT, Hero
from rules.hero.items import Item, phrases
from rules.text.grammar import amounts, listed

# So many of each are worth more than their price, since a hero cannot get far without them.
_STAPLES = {"torch": 1, "oil": 1, "lantern": 1, "food": 2}
_STAPLE_WORTH = 30
_PLAIN_ARMOUR = {"vitality", "hinders", "hinders_only"}
_PURSES = {"gold": COINS_PER_POINT, "gems": GEMS_PER_POINT}


class Lightened(NamedTuple):
    hero: Hero
    donned: list[Item]
    taken: list[Item]
    loaded: list[Item]
    left: list[Item]
    coins: int
    gems: int


def make_room_move(game: Game) -> Iterator[Move]:
    if not game.hero.overloaded or (plan := _lightened(game.hero)).hero.overloaded:
        return
    verb = "store" if game.settlement else "leave"
    deeds = [f"change to the {item.noun}" for item in plan.donned]
    deeds += [f"use {listed(phrases(plan.taken))}"] if plan.taken else []
    deeds += [f"load {listed(phrases(plan.loaded))} on your animals"] if plan.loaded else []
    if goods := _goods(plan):
        deeds.append(f"{verb} {listed(goods)}")
    yield Move(
        "make-room", "Make room", do(_make_room, game, plan), "; ".join(deeds), "backpack", role="drop"
    )


def _lightened(hero: Hero) -> Lightened:
    after, taken, loaded, left = hero.copy(), [], [], []
    donned = [item for item in _spares(hero) if _outclasses_what_is_worn(hero, item)][:1]
    outclassed = [old.kind for item in donned for old in pack.displaced(hero, item)]
    for item in donned:
        pack.put(after, item, "worn")
    while after.overloaded:
        spare = sorted(
            _spares(after), key=lambda item: (item.kind not in outclassed, _worth_a_point(after, item))
        )
        money, purse = min(_odd_money(after), default=(0, ""))
        if stow := next(((item, on) for item in spare if (on := pack.animal_with_room(after, item))), None):
            pack.put(after, *stow)
            loaded.append(stow[0])
        elif spare and spare[0].kind in outclassed:
            outclassed.remove(spare[0].kind)
            pack.remove(after, spare[0])
            left.append(spare[0])
        elif salve := next((item for item in spare if 0 < _heals(item) <= after.healable), None):
            pack.use_up(after, salve)
            after.wounds -= _heals(salve)
            taken.append(salve)
        elif spare and (not money or _worth_a_point(after, spare[0]) <= money):
            pack.remove(after, spare[0])
            left.append(spare[0])
        elif money:
            setattr(after, purse, getattr(after, purse) - money)
        else:
            break
    # A heavy thing left last may have made room for a light one left first.
    for item in reversed(list(left)):
        if after.load + item.weight <= CAPACITY:
            after.items += (item,)
            left.remove(item)
    for purse, per_point in _PURSES.items():
        room = (CAPACITY - after.load) * per_point
        if room > 0:
            setattr(after, purse, min(getattr(hero, purse), getattr(after, purse) + room))
    return Lightened(after, donned, taken, loaded, left, hero.gold - after.gold, hero.gems - after.gems)


def _heals(item: Item) -> int:
    return item.type.dose.vitality if item.type.dose else 0


def _outclasses_what_is_worn(hero: Hero, item: Item) -> bool:
    """As much Vitality with no drawback, in place of something that gives nothing else and is no lighter."""
    if (
        not item.traits.vitality
        or item.traits.hinders
        or not item.type.slot
        or pack.fatal(hero, item, "worn")
    ):
        return False
    match pack.displaced(hero, item):
        case [worn] if worn.type.slot == item.type.slot and worn.traits.model_fields_set <= _PLAIN_ARMOUR:
            old, new = (worn.traits.vitality, -worn.weight), (item.traits.vitality, -item.weight)
            return new[0] >= old[0] and new[1] >= old[1] and (new != old or bool(worn.traits.hinders))
    return False


def _odd_money(hero: Hero) -> Iterator[tuple[int, str]]:
    """The least of each purse that makes a point of load."""
    for purse, per_point in _PURSES.items():
        if held := getattr(hero, purse):
            yield (held - 1) % per_point + 1, purse


def _spares(hero: Hero) -> list[Item]:
    return [
        item for item in hero.items if item.place == "pack" and item.weight and not pack.fatal(hero, item)
    ]


def _worth_a_point(hero: Hero, item: Item) -> float:
    # The last of any potion or bomb may save a life.
    enough = _STAPLES.get(item.kind, 1 if item.type.shelf == "alchemy" else 0)
    needed = hero.count(item.kind) <= enough
    return max(stake.worth([item]) * magic.share_left(item), _STAPLE_WORTH if needed else 0) / item.weight


def _goods(plan: Lightened) -> list[str]:
    return [*phrases(plan.left), *amounts(Amounts(gold=plan.coins, gems=plan.gems))]


def _make_room(ref: Referee, game: Game, plan: Lightened) -> None:
    game.hero.items, game.hero.gold, game.hero.gems = plan.hero.items, plan.hero.gold, plan.hero.gems
    for item in plan.donned:
        ref.note("pack.donned", item=item)
    for item in plan.taken:
        ref.note("item.used", item=item)
        health.restore(ref, game.hero, _heals(item))
    if plan.loaded:
        ref.note("pack.loaded", goods=phrases(plan.loaded), items=plan.loaded)
    if goods := _goods(plan):
        belongings.leave(game, tuple(plan.left), plan.coins, plan.gems)
        ref.note(
            "pack.stored" if game.settlement else "pack.left", goods=goods, items=plan.left, gold=plan.coins
        )
