"""What falls to the hero with a dungeon's master."""

from rules.campaign.game import Game
from rules.content.schema import Content, Settings
from rules.engine.referee import Referee
from rules.hero import growth, pack
from rules.hero.items import ItemId
from rules.story import people
from rules.story.quests import progress
from rules.story.quests.endings import Triumph
from rules.story.tale import lairs
from rules.text.phrases import phrase
from rules.treasure.finds import Find
from rules.treasure.loot import come_away, find_treasure
from rules.treasure.tables import FIRST_TABLE, TableId
from rules.world.hexes import code
from rules.world.map import LAST_LAIR


class Hoard(Content):
    xp: int
    gems: int
    fate: int = 0
    items: tuple[ItemId, ...] = ()
    # One roll on each.
    tables: tuple[TableId, ...]


class Hoards(Settings):
    section = "hoards"

    tiers: tuple[Hoard, Hoard, Hoard, Hoard]
    lairs: tuple[Hoard, Hoard, Hoard, Hoard]


def master_name(game: Game) -> str:
    if master := lairs.master_of(game, game.site):
        return lairs.name_of(game, master)
    return people.person(game, f"master-{code(game.campaign.hex)}", game.plan.master_name)


def claim(ref: Referee, game: Game, *, spoilt: bool = False) -> None:
    """A `spoilt` hoard has lost half its gems, and its rolls for ordinary treasure."""
    hero, campaign, master = game.hero, game.campaign, master_name(game)
    lair = game.site.lair if game.site else 0
    hoards = game.ruleset.one(Hoards)
    hoard = hoards.lairs[lair - 1] if lair else hoards.tiers[game.plan.tier - 1]
    if spoilt:
        tables = tuple(table for table in hoard.tables if table != FIRST_TABLE)
        hoard = hoard.model_copy(update={"gems": hoard.gems // 2, "tables": tables})
    campaign.cleared = campaign.cleared.plus([campaign.hex])
    ref.chronicle("hoard.claimed", nth=len(campaign.cleared), place=game.place_name, gems=hoard.gems)
    growth.earn(ref, hero, hoard.xp, "xp.masters-fall")
    hero.gems += hoard.gems
    hero.fate += hoard.fate
    if hoard.fate:
        ref.note("hoard.fate", fate=hoard.fate)
    strongbox = Find(None, items=tuple(map(hero.item, hoard.items)), gems=hoard.gems)
    for item in strongbox.items:
        pack.add(hero, item)
    progress.achieve(ref, game, "slaying")
    if lair and campaign.plot and lair not in campaign.seals:
        lairs.break_lair(ref, game, lair)
        if lair == LAST_LAIR:
            game.push(Triumph())
    if hoard.tables:
        find_treasure(game, game.say(phrase("hoard.title", master=master)), hoard.tables, in_hand=strongbox)
    else:
        come_away(ref, game, strongbox)
