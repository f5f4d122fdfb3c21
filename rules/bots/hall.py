"""The careful bot follows its calling, takes sides, chooses rewards and pays for holdings."""

from rules.bots import kit
from rules.bots.notes import Notes
from rules.bots.sight import Sight
from rules.engine.moves import Move
from rules.hero.hero import Hero
from rules.hero.traits import ConditionKind
from rules.world.hexes import Hex, distance

# What it builds, best first, and the gold that it keeps back when it does.
_PLANS = (
    ("word", 15),
    ("commission", 15),
    ("refuge", 30),
    ("walls", 30),
    ("ferry", 60),
    ("school", 60),
    ("temple", 60),
)
# With less, there is nothing in the hall that it would buy.
_FUNDS = 100
# The hexes that a ferry must save.
_SAVING = 3


def worth_a_call(sight: Sight, notes: Notes) -> bool:
    door, hero = sight.first("hall"), sight.hero
    summoned = any(aim.kind == "calling" and aim.goal == sight.here for aim in sight.aims())
    richer = hero.gold + hero.gems >= max(_FUNDS, notes.left_hall_with + 60)
    return summoned or richer or bool(door and door.group == "main")


def in_hall(sight: Sight, notes: Notes) -> Move | None:
    hero = sight.hero
    funds = notes.left_hall_with = hero.gold + hero.gems
    for end in (move.target for move in sight.starting("ferry:") if move.target):
        notes.ferries |= {(sight.here, end), (end, sight.here)}
    if "sailing" in notes.done and (ferry := sight.first(f"ferry:{_short_cut(sight, notes)}")):
        return ferry
    if move := sight.first("calling", "relic", "collect"):
        return move
    if side := sight.first(f"side:{sight.here % 2}"):
        return side
    threatened = any(aim.kind in ("blow", "settled") and aim.goal == sight.here for aim in sight.aims())
    way = sight.first("way:rumour") or (sight.first("way:militia") if threatened else None)
    if way and notes.pressed[sight.stage.title, way.id] < 2:
        return way
    # In a hurry, gold is for the healer, and for whatever helps in the next lair.
    for key, reserve in _PLANS[:3] if notes.temper.hurries else _PLANS:
        move = sight.first(f"build:{key}")
        if move and funds - move.stakes.price.gold >= reserve:
            return move
    return sight.first("back")


def by_ferry(sight: Sight, notes: Notes, setting_out: Move | None) -> Move | None:
    """The hall's door in place of the road, where a ferry would shorten the way."""
    if setting_out and setting_out.role in ("step", "journey") and _short_cut(sight, notes):
        return (sight.first("hall") if notes.once("sailing") else None) or setting_out
    return setting_out


def _short_cut(sight: Sight, notes: Notes) -> Hex | None:
    here, goal = sight.here, notes.goal or sight.here
    ends = (end for start, end in sorted(notes.ferries) if start == here)
    return next((end for end in ends if distance(end, goal) + _SAVING <= distance(here, goal)), None)


def reward(sight: Sight) -> Move | None:
    return max(sight.starting("reward:"), key=lambda move: _worth(sight.hero, move.about), default=None)


def in_the_wilds(sight: Sight, notes: Notes) -> Move | None:
    """Shelter when it is needed, and the class's own way at a lair that the hero has come to break."""
    hero = sight.hero
    if (hero.wounds or hero.strain > 1) and (shelter := sight.first("shelter")):
        if hero.wounds and "delved" in notes.done and notes.once("second wind"):
            notes.done -= {"delved", "balked"}
        return shelter
    at_lair = notes.goal == sight.here and any(aim.danger and aim.goal == sight.here for aim in sight.aims())
    way = sight.first("way:case", "way:shrine", "way:pass") if at_lair else None
    if not at_lair and "delved" in notes.done and hero.will > 3:
        way = sight.first("way:survey")
    return way if way and not way.perilous and notes.pressed[sight.stage.title, way.id] < 2 else None


def _worth(hero: Hero, about: str) -> float:
    sort, _, key = about.partition("/")
    if sort == "condition":
        return kit.worth_of_traits(hero, hero.ruleset[ConditionKind][key].traits)
    item = hero.item(key)
    return kit.gain(hero, item) if item.type.worn_as else 1
