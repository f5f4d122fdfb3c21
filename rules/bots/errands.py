"""The careful bot in a settlement: lessons, shopping, a bed and the quest board."""

from collections.abc import Iterator

from rules.bots import kit
from rules.bots.judgement import ready_for
from rules.bots.notebook import Notebook
from rules.bots.sight import Sight
from rules.combat.fight import trained_as
from rules.engine.moves import Move
from rules.hero.classes import Ability
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import ItemKind
from rules.town.trainers import WEAPON_COST

# In order, each with the district of the city that has it.
_ROUND = (
    ("stroll", ""),
    ("rumour", ""),
    ("trainers", "college"),
    ("cure:", "temple"),
    ("blessing", "temple"),
    ("market", "market"),
    ("rest", "gate"),
    ("board", "gate"),
)
_ABILITIES = ("sneaking", "minor-magic", "perception", "persuasion")
_SPELLS = ("shield", "prowess", "cure", "bolt", "invisibility")
_RICH = 160


def in_street(sight: Sight, notes: Notebook) -> Move | None:
    """None once there is nothing left to do but leave."""
    hero = sight.hero
    notes.called[sight.here] = hero.day
    for errand, district in _ROUND:
        if errand in notes.done or not _wanted(hero, errand):
            continue
        move = sight.first("rest", "inn") if errand == "rest" else next(sight.starting(errand), None)
        if not move and (way := sight.first(f"district:{district}")):
            return way
        notes.done.add(errand)
        if move:
            return move
    return kit.shed(sight) if hero.overloaded else None


def at_counter(sight: Sight, notes: Notebook) -> Move | None:
    if any(move.role == "train" and move.group == "table" for move in sight.moves.values()):
        return sight.first(*lessons(sight.hero), "back")
    return _sell(sight, notes) or _buy(sight) or _take_work(sight) or sight.first("buy:gems", "back")


def lessons(hero: Hero) -> Iterator[str]:
    """What the hero wants to learn and can spare the experience for, best first."""
    spare, weapon = hero.xp - 1, trained_as(hero.gear.weapon)
    if not hero.has("melee-combat") and spare >= hero.ruleset[Ability]["melee-combat"].cost:
        yield "train:melee-combat"
    if weapon not in hero.trained_weapons and spare >= WEAPON_COST:
        yield f"drill:{weapon}"
    if hero.has("melee-combat") and hero.trained_weapons:
        spare = hero.xp - kit.RESERVE
        yield from (
            f"train:{key}"
            for key in _ABILITIES
            if not hero.has(key) and spare >= hero.ruleset[Ability][key].cost
        )
        if hero.spells and spare >= 4:
            yield from (f"study:{key}" for key in _SPELLS if key not in hero.spells)


def _wanted(hero: Hero, errand: str) -> bool:
    match errand:
        case "trainers":
            return any(lessons(hero))
        case "cure:":
            return bool(hero.conditions)
        case "blessing":
            return hero.gold >= _RICH
        case "rest":
            return bool(hero.wounds or hero.strain)
        case "stroll":
            return hero.vitality > 2
        case _:
            return True


def _sell(sight: Sight, notes: Notebook) -> Move | None:
    if notes.once("valuables") and (valuables := sight.first("sell:valuables")):
        return valuables
    worth = kit.uses(sight.hero)
    return sight.first(*(f"sell:{at}" for at, use in worth.items() if not use))


def _buy(sight: Sight) -> Move | None:
    hero = sight.hero
    wares = {move.id: move for move in sight.starting("buy:")}
    if not wares:
        return None

    def short(kind: str, number: int) -> Move | None:
        return wares.get(f"buy:{kind}") if sum(item.kind == kind for item in hero.items) < number else None

    room, saddlebags = hero.load < CAPACITY - 1, any(item.type.carries for item in hero.items)
    torches = 0 if hero.makes_light else 1 + (room or saddlebags)
    needs = short("torch", torches) or short("food", 6 if saddlebags else 2 + (hero.load < CAPACITY))
    extras = (
        short("mule", hero.gold >= 30),
        short("horse", hero.gold >= _RICH),
        short("healing-salve", 2 * (room and hero.gold >= 90)),
        short("smoke-bomb", room and hero.gold >= 60),
    )
    return needs or _upgrade(hero, wares) or next(filter(None, extras), None)


def _upgrade(hero: Hero, wares: dict[str, Move]) -> Move | None:
    gains = {}
    for key, move in wares.items():
        *make, kind = key.split(":")[1:]
        if kind in hero.ruleset[ItemKind] and (item := hero.item(kind, *make)).type.worn_as:
            price = move.stakes.price.gold
            if (gain := kit.gain(hero, item)) > 0.45 and price <= hero.gold - 3:
                gains[key] = gain - price / 1000 - item.weight / 100
    return wares[max(gains, key=lambda key: gains[key])] if gains else None


def _take_work(sight: Sight) -> Move | None:
    notices = (move for move in sight.moves.values() if move.role == "accept")
    return next(
        (move for move in notices if sight.tier(move.target or sight.here) <= ready_for(sight.hero)), None
    )
