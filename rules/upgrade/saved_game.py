"""The text that release 1's `save_game` gave."""

import json

from rules import saves
from rules.campaign.game import Game
from rules.hero.hero import Hero
from rules.story.tale.telling import first_tale_for
from rules.upgrade.last_move import translated
from rules.upgrade.shapes import Json, converting, reshaped
from rules.upgrade.story import OldStory, OldTag
from rules.world.map import LAST_LAIR, World


def load_old_game(text: str | bytes) -> Game:
    old: Json = saves.load(dict, text)
    with converting("game"):
        world = saves.load(World, json.dumps(reshaped("world", old["world"])))
        hero = saves.load(Hero, json.dumps(reshaped("hero", old["hero"])))
        state = old["state"]
        story = OldStory(world, {}, state, {}, _threads(world, hero, state["campaign"]), (), {})
        new = old | {
            "format": saves.FORMAT,
            "state": story.state(state),
            "places": {spot: reshaped("place", each) for spot, each in old.get("places", {}).items()},
            "plans": {spot: reshaped("plan", each) for spot, each in old.get("plans", {}).items()},
            "things": [json.loads(saves.dump(thing)) for thing in story.things],
        }
    return translated(saves.game_of(saves.load(saves.Save, json.dumps(new))))


def _threads(world: World, hero: Hero, campaign: Json) -> list[OldTag]:
    """Threads were kept in the journal, which this text lacks. These are the ones that it implies."""
    tale = first_tale_for(world.seed, hero.ruleset).title
    opened = [OldTag(0, 0, world.home, "thread", each) for each in (tale, *campaign["personal_threads"])]
    if LAST_LAIR in campaign["seals"]:
        opened.append(OldTag(0, hero.day, campaign["hex"], "thread-closed", tale))
    return opened
