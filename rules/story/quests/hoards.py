"""What falls to the hero with a dungeon's master."""

from rules.campaign.game import Game
from rules.content.ruleset import STANDARD
from rules.content.schema import Content, Settings
from rules.engine.referee import Referee
from rules.hero import growth, pack
from rules.hero.items import Item, ItemId
from rules.story.quests import progress, tale
from rules.story.quests.endings import Triumph
from rules.text.grammar import in_turn
from rules.treasure.loot import find_treasure
from rules.treasure.tables import TableId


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


HOARDS = STANDARD.one(Hoards)
# Each has to suit a master who was crept past or talked round, as well as one who was fought.
_FALLS = (
    "Emptied the strongbox. Nobody gave orders down there after that.",
    "That was the end of one small tyranny.",
    "Left the place in need of a new master.",
    "It had not been a popular reign.",
    "The post of master has been vacant since.",
)


def claim(ref: Referee, game: Game) -> None:
    hero, campaign = game.hero, game.campaign
    lair = game.site.lair if game.site else 0
    hoard = HOARDS.lairs[lair - 1] if lair else HOARDS.tiers[game.plan.tier - 1]
    campaign.cleared = campaign.cleared.plus([campaign.hex])
    ref.chronicle(in_turn(_FALLS, len(campaign.cleared)))
    growth.earn(ref, hero, hoard.xp, "The master's fall")
    hero.gems += hoard.gems
    hero.fate += hoard.fate
    ref.note(f"The strongbox holds {hoard.gems} gold in gems.")
    if hoard.fate:
        ref.note(f"You gain {hoard.fate} Fate point.")
    for item in map(Item, hoard.items):
        pack.add(hero, item)
        ref.note(f"You take {item.phrase}.")
    progress.achieve(ref, game, "slaying")
    if lair and lair not in campaign.seals:
        tale.take_seal(ref, game, lair)
        if lair == tale.LAST_LAIR:
            game.push(Triumph())
    find_treasure(game, f"The hoard of {game.plan.master_name}", hoard.tables)
