"""The careful bot in a settlement: lessons, shopping, a bed and the quest board."""

from collections.abc import Iterator

from rules.bots import hall, kit
from rules.bots.judgement import ready_for
from rules.bots.notes import Notes
from rules.bots.sight import Sight
from rules.combat.fight import trained_as
from rules.engine.moves import Move
from rules.hero import health
from rules.hero.classes import Ability
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import ItemKind
from rules.town.trainers import WEAPON_COST
from rules.world.hexes import distance

# In order, each with the district of the city that has it.
_ROUND = (
    ("stroll", ""),
    ("rumour", ""),
    ("trainers", "college"),
    ("cure:", "temple"),
    ("market", "market"),
    ("healer", "temple"),
    ("hall", "gate"),
    ("blessing", "temple"),
    ("rest", "gate"),
    ("board", "gate"),
)
_BUTTONS = {"rest": ("rest", "inn"), "healer": ("healer:all",)}
# What each class learns once it can fight.
_ABILITIES = {
    "fighter": ("minor-magic", "resist-magic", "perception"),
    "trickster": ("minor-magic", "persuasion", "lore"),
    "wizard": ("perception", "dodging"),
    "priest": ("resist-magic", "persuasion", "strength"),
    "traveller": ("sneaking", "perception", "dodging"),
    "bard": ("dodging", "sneaking", "perception"),
}
_SPELLS = ("shield", "prowess", "cure", "bolt", "invisibility")
_RICH, _DEVOUT = 160, 120
# With less, a bed is the better cure, slow as it is.
_HEALERS_PURSE = 60
# The Vitality of a hero who has little left to buy at a market.
_ARMOURED = 6
# The Vitality at which a job's pay is no longer worth the days, and the hexes that it will go for one.
_TOO_GRAND, _JOB_REACH = 8, 4
# Enough Fate points, jobs in hand, and days' food.
_FATE, _JOBS, _FOOD = 3, 2, 2


def in_street(sight: Sight, notes: Notes) -> Move | None:
    """None once there is nothing left to do but leave."""
    hero = sight.hero
    if sight.here not in notes.called:
        notes.done.add("first call")
    notes.called[sight.here] = hero.day
    notes.done.add("called")
    for errand, district in _ROUND:
        if errand in notes.done or not _wanted(sight, notes, errand):
            continue
        move = sight.first(*_BUTTONS[errand]) if errand in _BUTTONS else next(sight.starting(errand), None)
        if not move and (way := sight.first(f"district:{district}")):
            return way
        notes.done.add(errand)
        if move:
            return move
    return kit.shed(sight) if hero.overloaded else None


def at_counter(sight: Sight, notes: Notes) -> Move | None:
    if any(move.role == "train" and move.group == "table" for move in sight.moves.values()):
        notes.untaught |= {(sight.here, key) for key in lessons(sight.hero) if key not in sight.moves}
        return sight.first(*lessons(sight.hero), "back")
    hero = sight.hero
    if any(sight.starting("buy:", "sell:")):
        notes.left_market_with = hero.gold + hero.gems
    lighter = sight.first("buy:gems") if hero.overloaded else None
    return _sell(sight, notes) or _buy(sight) or _take_work(sight) or lighter or sight.first("back")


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
            for key in _ABILITIES.get(hero.class_, ())
            if not hero.has(key) and spare >= hero.ruleset[Ability][key].cost
        )
        if hero.spells and spare >= 4:
            yield from (f"study:{key}" for key in _SPELLS if key not in hero.spells)


def _wanted(sight: Sight, notes: Notes, errand: str) -> bool:
    hero = sight.hero
    match errand:
        case "trainers":
            # Villages teach little, so it asks there only for a drill, which is taught everywhere.
            village = any(site.hex == sight.here and site.kind == "village" for site in sight.chart().sites)
            wanted = (lesson for lesson in lessons(hero) if not village or lesson.startswith("drill:"))
            return any((sight.here, lesson) not in notes.untaught for lesson in wanted)
        case "cure:":
            return bool(health.ailments(hero, "disease") or health.ailments(hero, "curse"))
        case "blessing":
            return hero.gold >= _DEVOUT and hero.fate < _FATE
        case "healer":
            thrifty = hero.gold < _HEALERS_PURSE and not notes.temper.hurries
            return notes.temper.habit != "rest" and hero.wounds > 1 and not thrifty
        case "rest":
            return hero.wounds + hero.strain > (
                notes.temper.habit != "rest" and hero.max_vitality >= _ARMOURED
            )
        case "stroll":
            sightseeing = hero.vitality > 2 and "first call" in notes.done and not notes.temper.hurries
            return sightseeing and not any(sight.starting("district:"))
        case "hall":
            return hall.worth_a_call(sight, notes)
        case "rumour":
            sites = sight.chart().sites
            return not any(s.kind == "dungeon" and not (s.cleared or s.lair) for s in sites)
        case "board":
            idle = not any(aim.kind == "job" for aim in sight.aims())
            return (
                idle
                and "first call" in notes.done
                and not notes.temper.hurries
                and hero.max_vitality < _TOO_GRAND
            )
        case _:
            return _needs_market(hero, notes)


def _needs_market(hero: Hero, notes: Notes) -> bool:
    hungry = not hero.gear.sustains and hero.count("food") < _FOOD
    dark = not (hero.makes_light or hero.find("torch"))
    richer = hero.gold + hero.gems >= notes.left_market_with + (25 if hero.max_vitality < _ARMOURED else 200)
    fee = hero.wounds > 2 and hero.gold < _HEALERS_PURSE <= hero.gems
    return hungry or dark or richer or fee or hero.overloaded


def _sell(sight: Sight, notes: Notes) -> Move | None:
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
        return wares.get(f"buy:{kind}") if hero.count(kind) < number else None

    room, saddlebags = hero.load < CAPACITY - 1, any(item.type.carries for item in hero.items)
    torches = 0 if hero.makes_light else 1 + (room or saddlebags)
    food = None if hero.gear.sustains else sight.first("provisions") or short("food", _FOOD)
    needs = short("torch", torches) or short("mule", hero.gold >= 30) or food
    extras = (
        short("horse", hero.gold >= _RICH and not hero.calling.hardy),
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
    if sum(aim.kind == "job" for aim in sight.aims()) >= _JOBS:
        return None
    near = (move for move in notices if distance(sight.here, move.target or sight.here) <= _JOB_REACH)
    return next(
        (move for move in near if sight.tier(move.target or sight.here) <= ready_for(sight.hero)), None
    )
