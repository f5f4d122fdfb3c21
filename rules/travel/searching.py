"""Searching a hex, which every procedure allows at its own price."""

from collections.abc import Iterator

from rules.campaign import fog
from rules.campaign.game import Game
from rules.engine.moves import Act, Group, Move
from rules.engine.referee import Referee
from rules.hero import pools, rolls
from rules.hero.pools import Test
from rules.story.quests import progress
from rules.story.scenes.passage import draw_scene
from rules.treasure.loot import find_treasure, plain_rolls

SEARCH = Test("perception", 4, "Search the hex", classes=("traveller",))


def search_move(game: Game, test: Test, price: str, act: Act) -> Iterator[Move]:
    surveying = progress.open_here(game, "survey")
    if surveying or "searched" not in game.here.done:
        words, chance = pools.preview(game.hero, test)
        group: Group = "main" if surveying else "quick"
        hint = (
            f"{price}. {words}, to find what is here{'. Pass or fail, the survey is done' * bool(surveying)}"
        )
        yield Move("search", game.say(test.purpose), act, hint, "search", group, given_chance=chance)


def search(ref: Referee, game: Game, test: Test) -> bool:
    """A hex gives up its secret once, or keeps it for good. Returns whether the test was passed."""
    found = rolls.attempt(ref, game.hero, test)
    if not found and progress.open_here(game, "survey"):
        ref.tell("You find nothing, but you have walked all of it, and that is what was asked.")
    progress.achieve(ref, game, "survey")
    fresh = "searched" not in game.here.done
    game.change_here(done=game.here.done | {"searched"})
    if not (found and fresh):
        ref.tell("You learn where all the nettles are.")
        return found
    fog.look_around(game, 2)
    ref.tell("You find a height to look from, and map the country round.")
    ref.chronicle(f"Quartered {game.place_name}, and mapped the country round.")
    if ref.one_in(3, "cache") or not draw_scene(ref, game, "wilds"):
        find_treasure(game, "A cache", plain_rolls(game.tier), "Somebody meant to come back for this.")
    return True
