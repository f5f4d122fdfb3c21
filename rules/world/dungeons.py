"""A dungeon site's plan, and what wanders its corridors."""

from collections import Counter
from collections.abc import Sequence

from rules.content.ruleset import STANDARD, Ruleset
from rules.world.chance import Chance, Span
from rules.world.digging import dig
from rules.world.map import LAST_LAIR, Site, Theme, World
from rules.world.plan import ENTRANCE, UNBARRED, Door, Plan, depths
from rules.world.stocking import stock
from rules.world.themes import Decor, Delving

# A module may ask for levels too small to fork, so the search has an end.
_LAYOUTS = 200


def build_plan(world: World, site: Site, *, ruleset: Ruleset = STANDARD, sizes: Sequence[Span] = ()) -> Plan:
    """With `sizes`, the rooms a level for each tier, the first layout is kept whatever its shape."""
    if site.theme is None:
        raise ValueError(f"{site.name} is not a dungeon.")
    seed, tier = f"{site.hex}:{world.seed}", world.tier(site.hex)
    delving = ruleset.one(Delving)
    if site.lair == LAST_LAIR:
        tier = delving.last_dungeon_tier
    chance, size = Chance(seed, "dig"), sizes[tier - 1] if sizes else delving.tiers[tier - 1].rooms
    for _ in range(1 if sizes else _LAYOUTS):
        rooms, doors = dig(chance, site.levels, size, delving)
        if _forks_early(doors):
            break
    return stock(rooms, doors, site.theme, tier, seed, name=site.name, lair=site.lair, ruleset=ruleset)


def _forks_early(doors: Sequence[Door]) -> bool:
    """Whether the entrance has two open ways onward, and the master is not next door."""
    depth = depths(ENTRANCE, doors, UNBARRED)
    rooms_at = Counter(depth.values())
    return rooms_at[2] > 0 and rooms_at[1] > 1


def wanderers(ruleset: Ruleset, theme: Theme, tier: int) -> tuple[tuple[str, ...], ...]:
    """Groups of monster ids, all equally likely."""
    return ruleset[Decor][theme].tiers[tier - 1].foes
