"""Moves for wearing, loading, leaving and picking up things."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import stake
from rules.campaign.atlas import Heap
from rules.campaign.game import Game
from rules.engine.moves import Group, Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import pack
from rules.hero.hero import CAPACITY, COINS_PER_POINT, GEMS_PER_POINT, Hero
from rules.hero.items import Item, Place

MOST_ITEMS = 100
_PURSES = (("gold", COINS_PER_POINT, "coins"), ("gems", GEMS_PER_POINT, "gem"))


def too_heavy(hero: Hero) -> str:
    """The refusal for going anywhere."""
    return f"You are carrying {hero.load} of {CAPACITY}. Drop something first." if hero.overloaded else ""


def no_room(hero: Hero, item: Item) -> str:
    """The refusal for taking on one more thing by choice."""
    full = "Your pack will not shut." if len(hero.items) >= MOST_ITEMS else ""
    return pack.second_animal(hero, item) or full


def heap_here(game: Game) -> Heap:
    return _heap_in(game, game.campaign.room)


def leave(game: Game, items: tuple[Item, ...] = (), gold: int = 0, gems: int = 0) -> None:
    _pile(game, heap_here(game), items, gold, gems)


def leave_outside(game: Game, items: tuple[Item, ...]) -> None:
    """In the hex itself, wherever in its dungeon the hero is."""
    _pile(game, _heap_in(game, None), items, 0, 0)


def _heap_in(game: Game, room: int | None) -> Heap:
    return next((heap for heap in game.here.heaps if heap.room == room), Heap(room))


def _pile(game: Game, heap: Heap, items: tuple[Item, ...], gold: int, gems: int) -> None:
    game.campaign.put_by += stake.worth(items, gold + gems)
    loose = tuple(replace(item, place="pack") for item in items)
    _set_heap(game, Heap(heap.room, heap.items + loose, heap.gold + gold, heap.gems + gems))


def pack_moves(game: Game) -> Iterator[Move]:
    """When something has to go, the choice comes out of the pack and onto the stage."""
    hero, overloaded = game.hero, game.hero.overloaded
    verb = "Store" if game.settlement else "Drop"
    for at, item in pack.distinct(hero.items):
        if not hero.can_reach(item):
            continue
        for place, label in _places_for(hero, item):
            act, refusal = do(_put, hero, item, place), pack.fatal(hero, item, place)
            yield Move(f"{place}:{at}", label, act, group="pack", refusal=refusal, role="equip", target=at)
        move = Move(
            f"drop:{at}",
            verb,
            do(_drop, game, item),
            "",
            "",
            "pack",
            pack.fatal(hero, item),
            role="drop",
            target=at,
        )
        if overloaded and item.weight and (item.place == "pack" or _has_stand_in(hero, item)):
            move.label, move.note = f"{verb} the {item.noun}", f"{item.weight} less to carry"
            if (held := hero.items.count(item)) > 1:
                move.note += f". You have {held}"
            move.icon, move.group = item.type.icon, "quick"
        yield move
    if overloaded:
        yield from purse_moves(game, verb, "quick")


def _has_stand_in(hero: Hero, worn: Item) -> bool:
    spares = (item for item in hero.items if item.place == "pack")
    return worn.place == "worn" and any(item.type.worn_as == worn.type.worn_as for item in spares)


def purse_moves(game: Game, verb: str, group: Group) -> Iterator[Move]:
    """Parting with as many coins or gems as make one point of load."""
    for purse, per_point, icon in _PURSES:
        if held := getattr(game.hero, purse):
            amount = (held - 1) % per_point + 1
            act = do(_drop_purse, game, purse, amount)
            label = f"{verb} {amount:,} {purse}"
            yield Move(
                f"drop:{purse}", label, act, "1 less to carry", icon, group, role="drop", section="Your purse"
            )


def heap_moves(game: Game, group: Group, section: str = "") -> Iterator[Move]:
    heap = heap_here(game)
    for purse, _, icon in _PURSES:
        if amount := getattr(heap, purse):
            act = do(_take_purse, game, purse)
            yield Move(
                f"take:{purse}",
                f"Take {amount:,} {purse}",
                act,
                "",
                icon,
                group,
                role="take",
                section=section,
            )
    for at, item in pack.distinct(heap.items):
        label, act, refusal = f"Take the {item.noun}", do(_take, game, at), no_room(game.hero, item)
        yield Move(
            f"take:{at}",
            label,
            act,
            note=item.effect,
            icon=item.type.icon,
            group=group,
            refusal=refusal,
            role="take",
            section=section,
            about=item.about,
        )


def _places_for(hero: Hero, item: Item) -> Iterator[tuple[Place, str]]:
    if item.place != "pack":
        yield "pack", "Put away" if item.place == "worn" else "Carry"
    if item.type.worn_as and item.place != "worn":
        yield "worn", "Wield" if item.type.weapon else "Wear"
    if item.place == "pack" and item.weight and (animal := pack.animal_with_room(hero, item)):
        yield animal, f"Load on the {animal}"


def _put(ref: Referee, hero: Hero, item: Item, place: Place) -> None:
    pack.put(hero, item, place)
    ref.keep_stage()


def _drop(ref: Referee, game: Game, item: Item) -> None:
    pack.remove(game.hero, item)
    leave(game, (item,))
    ref.note("item.stored" if game.settlement else "item.dropped", item=item)


def _drop_purse(ref: Referee, game: Game, purse: str, amount: int) -> None:
    setattr(game.hero, purse, getattr(game.hero, purse) - amount)
    leave(game, (), **{purse: amount})
    ref.note("purse.stored" if game.settlement else "purse.dropped", money=Amounts(**{purse: amount}))


def _take(ref: Referee, game: Game, at: int) -> None:
    heap = heap_here(game)
    pack.add(game.hero, heap.items[at])
    game.campaign.put_by -= stake.worth([heap.items[at]])
    _set_heap(game, replace(heap, items=heap.items[:at] + heap.items[at + 1 :]))
    ref.note("item.taken", item=heap.items[at])


def _take_purse(ref: Referee, game: Game, purse: str) -> None:
    amount = getattr(heap_here(game), purse)
    setattr(game.hero, purse, getattr(game.hero, purse) + amount)
    leave(game, (), **{purse: -amount})
    ref.note("purse.taken", money=Amounts(**{purse: amount}))


def _set_heap(game: Game, heap: Heap) -> None:
    others = tuple(other for other in game.here.heaps if other.room != heap.room)
    game.change_here(heaps=(*others, heap) if heap else others)
