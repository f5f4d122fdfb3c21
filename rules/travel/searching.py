"""Searching a hex, which every procedure allows at its own price."""

from collections.abc import Iterator

from rules.campaign import fog
from rules.campaign.game import Game
from rules.engine.moves import Act, Group, Move
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import pools, rolls
from rules.hero.pools import Test
from rules.story.quests import progress
from rules.story.scenes.passage import draw_scene
from rules.treasure.loot import find_treasure, plain_rolls

SEARCH = Test("perception", 4, "hex-search.test", classes=("traveller",))


def search_move(game: Game, test: Test, price: Amounts, act: Act) -> Iterator[Move]:
    surveying = progress.open_here(game, "survey")
    if surveying or "searched" not in game.here.done:
        group: Group = "main" if surveying else "quick"
        note = "Pass or fail, the survey is done" if surveying else "Finds what is here"
        stakes = Stakes(price, check=pools.check(game.hero, test))
        yield Move("search", game.say(test.purpose), act, note, "search", group, role="search", stakes=stakes)


def search(ref: Referee, game: Game, test: Test) -> bool:
    """A hex gives up its secret once, or keeps it for good. Returns whether the test was passed."""
    if not ref.attended:
        return False
    found = rolls.attempt(ref, game.hero, test)
    if not found and progress.open_here(game, "survey"):
        ref.tell("hex-search.surveyed")
    progress.achieve(ref, game, "survey")
    fresh = "searched" not in game.here.done
    game.change_here(done=game.here.done | {"searched"})
    if not (found and fresh):
        ref.tell("hex-search.nothing")
        return found
    fog.look_around(game, 2)
    ref.tell("hex-search.height")
    ref.chronicle("hex-search.mapped", place=game.place_name)
    if ref.one_in(3, "cache") or not draw_scene(ref, game, "wilds"):
        title, text = game.say("hex-search.cache"), game.say("hex-search.cache-text")
        find_treasure(game, title, plain_rolls(game.tier), text)
    return True
