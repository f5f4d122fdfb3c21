"""The careful bot looks after its sheet: what to wear, carry, drink and grow."""

from collections import Counter

from rules.bots.delving import battered
from rules.bots.sight import Sight
from rules.combat.fight import trained_as
from rules.engine.moves import Move
from rules.hero.growth import VITALITY_COST, WILL_COST
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import Item
from rules.hero.traits import Traits
from rules.story.callings.gambits import Gambit, rules_out

# Experience that is kept back for rerolls.
RESERVE = 3
_CARRIED = ("pack", "worn")
_CASTERS_WILL, _WILL = 6, 4
# What the first, second and so on of each are worth, for a point of load.
_STORES = {
    "torch": (9, 3),
    "food": (9, 8, 6, 2, 2, 2, 2),
    "healing-salve": (4, 3),
    "smoke-bomb": (3,),
    "horse": (9,),
}


def tend(sight: Sight) -> Move | None:
    return _grow(sight) or _mend(sight) or _dress(sight) or _repack(sight) or _lighten(sight)


def merit(hero: Hero, item: Item) -> float:
    """How good a thing is to wear or wield, roughly in Vitality."""
    traits, form = item.traits, item.type.weapon
    if not hero.makes_light and (item.type.slot == "shield" or (form and form.hands == 2)):
        return 0
    if _spoils_gambit(hero, item):
        return 0
    worth = worth_of_traits(hero, traits)
    if not form:
        return worth + 0.1 * bool(traits.resists)
    edge = 3 * traits.damage + 3 * bool(traits.reroll) + 3 * traits.drains + bool(traits.bane) / 2
    temper = traits.masterwork + 1.5 * traits.enchanted + traits.silver / 2
    habit = 1.2 * (trained_as(item) in hero.trained_weapons)
    return 1 + worth + edge + temper + habit + 1.5 * form.heavy - 0.6 * (form.hands == 2)


def worth_of_traits(hero: Hero, traits: Traits) -> float:
    """What traits are worth apart from a weapon's, less their drawbacks."""
    magic = len(traits.casts[:3]) / 2 + len(traits.passes) / 4 + 3 * traits.revives
    will = traits.will * (0.8 if hero.spells else 0.5)
    sight = 1.2 * (traits.light and not hero.has("minor-magic"))
    helps = sum(3 if ability == "melee-combat" else 0.2 for ability in traits.helps)
    snags = sum(3 if ability == "melee-combat" else 0.1 for ability in traits.hinders_only)
    comforts = 0.7 * traits.luck + (traits.immune + traits.sustains) / 2
    drawbacks = snags + 1.5 * traits.half_healing + 2 * traits.unguarded
    return traits.vitality + magic + will + sight + helps + comforts - drawbacks


def _spoils_gambit(hero: Hero, item: Item) -> bool:
    gambit = hero.ruleset[Gambit].get(hero.class_)
    return bool(gambit and rules_out(gambit.kit, item))


def gain(hero: Hero, item: Item) -> float:
    """How much better it is than what it would replace. A two-handed weapon rules out a shield."""
    slot, weapon = item.type.worn_as, hero.gear.weapon
    if slot == "shield" and weapon and weapon.type.weapon and weapon.type.weapon.hands == 2:
        return 0
    worn = [merit(hero, each) for each in hero.items if each.place == "worn" and each.type.worn_as == slot]
    return merit(hero, item) - (worn[0] if len(worn) > (slot == "ring") else 0)


def uses(hero: Hero) -> dict[int, float]:
    """What each thing in the pack is worth keeping, for a point of load. Nothing, if it is only for sale."""
    held: Counter[str] = Counter()
    found = {}
    for at, item in enumerate(hero.items):
        found[at] = _use(hero, item, held[item.kind])
        held[item.kind] += 1
    return found


def _use(hero: Hero, item: Item, before: int) -> float:
    kind = item.type
    if kind.worn_as:
        return 5 * merit(hero, item) if item.place == "worn" else 0
    if item.kind in _STORES:
        steps = _STORES[item.kind]
        return steps[before] if before < len(steps) and not (item.kind == "torch" and hero.makes_light) else 0
    if kind.dose:
        return 8 * (before < 3) if kind.dose.vitality else 2 * bool(kind.dose.will and not before)
    if item.traits.casts or item.traits.passes or kind.flask:
        return 2
    gambit = hero.ruleset[Gambit].get(hero.class_)
    if gambit and gambit.kit == "bow" and kind.weapon and not before:
        return 6
    shoots = kind.weapon and hero.has("ranged-combat") and (hero.makes_light or kind.weapon.hands == 1)
    return 1 if (shoots and not before) or not (item.weight or item.value) else 0


def _grow(sight: Sight) -> Move | None:
    hero = sight.hero
    schooled = hero.has("melee-combat") and hero.trained_weapons
    # Lessons come first, so until they are had, experience is saved for them.
    spare = hero.xp - (RESERVE if schooled else RESERVE + 7)
    if spare >= WILL_COST and hero.base_will < min(hero.base_vitality, _WILL) and not hero.spells:
        return sight.first("raise:will")
    if spare >= WILL_COST and hero.base_will < min(hero.base_vitality + 2, _CASTERS_WILL) and hero.spells:
        return sight.first("raise:will")
    # It heals too, so it is worth waiting a little for a wound.
    if spare >= VITALITY_COST + 3 * (hero.wounds < 2) or (battered(hero) and hero.wounds > 1):
        return sight.first("raise:vitality")
    return None


def _mend(sight: Sight) -> Move | None:
    hero = sight.hero
    if sight.stage.scene == "town":
        return sight.casting("cure")
    cure = sight.casting("cure")
    if cure and (cure.id != "cast:cure" or hero.will > 1 or hero.vitality <= 2):
        return cure
    if hero.vitality == 1 and (dose := sight.first("use:healing-salve", "use:potion-of-healing")):
        return dose
    thirsty = None if hero.will else sight.first("use:potion-of-clarity", "use:potion-of-will")
    return thirsty or sight.first("use:potion-of-curing")


def _dress(sight: Sight) -> Move | None:
    hero = sight.hero
    return next((m for m in sight.starting("worn:") if gain(hero, hero.items[m.target or 0]) > 0.05), None)


def _repack(sight: Sight) -> Move | None:
    """Stores and goods for sale ride on an animal. Potions stay within reach."""
    hero = sight.hero
    for move in sight.starting("mule:", "horse:") if hero.load >= CAPACITY - 1 else ():
        item = hero.items[move.target or 0]
        if item.kind in ("food", "torch") or item.value:
            return move
    if hero.load < CAPACITY:
        doses = (move for move in sight.starting("pack:") if hero.items[move.target or 0].type.dose)
        return next(doses, None)
    return None


def _lighten(sight: Sight) -> Move | None:
    hero = sight.hero
    if not hero.overloaded or sight.stage.scene == "town":
        return None
    return shed(sight)


def shed(sight: Sight) -> Move | None:
    """Load an animal, or drop whatever is least use and would fetch least."""
    hero, worth = sight.hero, uses(sight.hero)
    if stows := list(sight.starting("mule:", "horse:")):
        return min(stows, key=lambda move: worth[move.target or 0])
    options = [(7.0, move) for move in sight.starting("drop:gold")]
    options += [(7.5, move) for move in sight.starting("drop:gems")]
    for move in sight.starting("drop:"):
        if move.target is not None and (item := hero.items[move.target]).weight and item.place in _CARRIED:
            fetches = item.value or item.type.resale or item.type.price / 2 + 80 * bool(item.make)
            spare = min(use for at, use in worth.items() if hero.items[at] == item)
            options.append((max(spare, fetches / 8 / item.weight), move))
    return min(options, key=lambda option: option[0])[1] if options else None
