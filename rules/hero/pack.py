"""Taking, wearing, loading and giving up items."""

from dataclasses import replace

from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import Item, Place
from rules.text.grammar import count

ANIMALS: tuple[Place, ...] = ("mule", "horse")
_SLOT_SIZES = {"ring": 2}


def add(hero: Hero, item: Item) -> None:
    """Wear the item if its place is free, or else pack it, on an animal if the hero's back is full."""
    item = replace(item, place="pack")
    if item.type.worn_as and not displaced(hero, item) and not hero.gear.hampered(item):
        item = replace(item, place="worn")
    elif item.weight and hero.load + item.weight > CAPACITY:
        item = replace(item, place=animal_with_room(hero, item) or "pack")
    hero.items += (item,)
    _put_out_light(hero)


def remove(hero: Hero, item: Item) -> None:
    at = hero.items.index(item)
    hero.items = hero.items[:at] + hero.items[at + 1 :]
    if item.type.carries:
        hero.items = tuple(replace(it, place="pack") if it.place == item.kind else it for it in hero.items)


def swap(hero: Hero, old: Item, new: Item) -> None:
    at = hero.items.index(old)
    hero.items = (*hero.items[:at], new, *hero.items[at + 1 :])


def put(hero: Hero, item: Item, place: Place) -> None:
    if place == "worn":
        for other in displaced(hero, item):
            swap(hero, other, replace(other, place="pack"))
    swap(hero, item, replace(item, place=place))
    _put_out_light(hero)


def draw_spare(hero: Hero) -> None:
    """With nothing usable in hand, take out a weapon that needs nothing else to come off."""
    for item in hero.items if hero.gear.weapon is None else ():
        usable = item.place == "pack" and item.type.worn_as == "weapon" and not hero.gear.hampered(item)
        if usable and all(hero.gear.hampered(other) for other in displaced(hero, item)):
            put(hero, item, "worn")
            return


def use_up(hero: Hero, item: Item) -> None:
    if item.type.leaves:
        swap(hero, item, replace(item, kind=item.type.leaves))
    else:
        remove(hero, item)


def spend(hero: Hero, kind: str) -> bool:
    """Use up one item of this kind, if there is one within reach."""
    item = hero.find(kind)
    if item:
        use_up(hero, item)
    return item is not None


def fatal(hero: Hero, item: Item, place: Place | None = None) -> str:
    """The refusal for moving an item, or parting with it, when the hero cannot do without it."""
    if item.type.grafted:
        return "It is part of you now."
    # A curse can take Will below the base score.
    will_to_spare = hero.strain <= hero.base_will and not (hero.strain and hero.conditions)
    if hero.wounds < hero.base_vitality and will_to_spare and not item.traits.light:
        return ""
    if not (item.traits.model_fields_set or item.type.carries or place == "worn"):
        return ""
    trial = hero.copy()
    if place:
        put(trial, item, place)
    else:
        remove(trial, item)
    if not trial.alive:
        return "With your wounds, losing that Vitality would kill you."
    if trial.max_will < min(hero.strain, hero.max_will):
        return "You have already spent the Will that it gives. Rest first."
    in_the_dark = trial.underground and not (trial.holding_light or trial.makes_light)
    return "It is all that you have to see by." if in_the_dark and hero.makes_light else ""


def second_animal(hero: Hero, item: Item) -> str:
    """The refusal for taking on a second mule or horse."""
    owned = item.type.carries and any(other.kind == item.kind for other in hero.items)
    return f"One {item.noun} is all you can manage." if owned else ""


def load_on(hero: Hero, animal: str) -> int:
    return sum(item.weight for item in hero.items if item.place == animal)


def animal_with_room(hero: Hero, item: Item) -> Place | None:
    for place in ANIMALS:
        animal = hero.find(place)
        if animal and load_on(hero, place) + item.weight <= animal.type.carries:
            return place
    return None


def distinct(items: tuple[Item, ...]) -> list[tuple[int, Item]]:
    """The first of each run of identical items, with its position."""
    first: dict[Item, int] = {}
    for at, item in enumerate(items):
        first.setdefault(item, at)
    return [(at, item) for item, at in first.items()]


def spares_first(items: tuple[Item, ...]) -> list[tuple[int, Item]]:
    """As `distinct`, for a list of things to part with: whatever is in use comes last."""
    return sorted(distinct(items), key=lambda entry: entry[1].place == "worn")


def label(hero: Hero, item: Item) -> str:
    """The name of one of the hero's items, with whatever tells it from another of that name."""
    held = hero.items.count(item)
    in_use = "in hand" if item.type.weapon else "worn"
    where = {"worn": in_use, "mule": "on the mule", "horse": "on the horse"}.get(item.place, "")
    if not where and any(other.name == item.name and other.place != "pack" for other in hero.items):
        where = "in your pack"
    notes = (
        where,
        f"{count(item.used, 'use')} spent" if item.used else "",
        f"last used on day {item.cast_on}" if item.cast_today else "",
        f"1 of {held}" if held > 1 else "",
    )
    return f"{item.name} ({', '.join(filter(None, notes))})" if any(notes) else item.name


def misworn(hero: Hero) -> list[Item]:
    """Whatever is worn that could not have been put on over the things before it."""
    trial, wrong = hero.copy(), []
    trial.items = ()
    for item in (item for item in hero.items if item.place == "worn"):
        if item.type.worn_as and not displaced(trial, item):
            trial.items += (item,)
        else:
            wrong.append(item)
    return wrong


def _put_out_light(hero: Hero) -> None:
    """Goggles put on underground free the hand that held the torch."""
    hero.holding_light = hero.holding_light and not hero.makes_light


def displaced(hero: Hero, item: Item) -> list[Item]:
    """What must come off for this item to go on."""
    slot = item.type.worn_as
    worn = [other for other in hero.items if other.place == "worn"]
    rivals = [other for other in worn if other.type.worn_as == slot]
    clashes = [other for other in worn if _three_hands(item, other) or _three_hands(other, item)]
    return clashes + rivals[: max(0, len(rivals) + 1 - _SLOT_SIZES.get(slot, 1))]


def _three_hands(weapon: Item, shield: Item) -> bool:
    return shield.type.slot == "shield" and weapon.type.weapon is not None and weapon.type.weapon.hands == 2
