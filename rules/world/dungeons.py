"""A dungeon site's plan, and what wanders its corridors."""

from rules.content.ruleset import STANDARD, Ruleset
from rules.world.chance import Chance
from rules.world.digging import dig
from rules.world.map import Site, Theme, World
from rules.world.plan import Plan
from rules.world.stocking import stock
from rules.world.themes import Decor, Delving


def build_plan(world: World, site: Site, *, ruleset: Ruleset = STANDARD) -> Plan:
    if site.theme is None:
        raise ValueError(f"{site.name} is not a dungeon.")
    seed, tier = f"{site.hex}:{world.seed}", world.tier(site.hex)
    delving = ruleset.one(Delving)
    if site.lair == 4:
        tier = delving.last_dungeon_tier
    rooms, doors = dig(Chance(seed, "dig"), site.levels, delving.tiers[tier - 1].rooms, delving)
    return stock(rooms, doors, site.theme, tier, seed, name=site.name, lair=site.lair, ruleset=ruleset)


def wanderers(ruleset: Ruleset, theme: Theme, tier: int) -> tuple[tuple[str, ...], ...]:
    """Groups of monster ids, all equally likely."""
    return ruleset[Decor][theme].tiers[tier - 1].foes
