"""Throwaway games, with the hero set down in one of a module's scenes or dungeons."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from rules.campaign import fog
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.content.ruleset import Ruleset
from rules.dungeon.entrance import enter_move, fuel
from rules.engine.dice import Dice
from rules.engine.moves import Act
from rules.engine.referee import Referee
from rules.hero import pack
from rules.hero.creation import create_hero, roll_name
from rules.play import new_game
from rules.story.cast import roster
from rules.story.scenes import drawing
from rules.story.scenes.passage import open_scene
from rules.story.scenes.schema import Scene
from rules.text.phrases import Phrasebook
from rules.world.generation import generate_world
from rules.world.handmade import HandmadeDungeon
from rules.world.map import World


def throwaway(ruleset: Ruleset, class_: str, seed: str) -> Game:
    """On its first day, at any module's `start`."""
    hero = create_hero(roll_name(Random(seed)), class_, ruleset=ruleset)
    return new_game(hero, _world(), secret=f"{class_}/{seed}").game


def set_down(game: Game, key: str, who: str = "") -> Game:
    """The same hero, rested, in this scene or dungeon. Whatever they were doing is dropped.

    `who` is the reference of somebody to cast in the scene.
    """
    game = replace(game, atlas=game.atlas.fork(), rewind=None, ankh=None)
    game.restore(game.snapshot())
    hero, campaign = game.hero, game.campaign
    game.stack, campaign.room, campaign.hex = [], None, game.world.home
    hero.underground = hero.fighting = hero.holding_light = False
    hero.wounds = hero.strain = 0
    if site := next((site for site in game.sites if site.scene == key), None):
        fog.step_to(game, site.hex)
    if site and key in game.ruleset[HandmadeDungeon]:
        if not fuel(hero):
            pack.add(hero, hero.item("torch"))
        return _after(game, enter_move(game, site).act)
    scene = game.ruleset[Scene][key]
    return _after(
        game, lambda ref: open_scene(ref, game, scene, roster.find(game, who) or _cast(ref, game, scene))
    )


def _cast(ref: Referee, game: Game, scene: Scene) -> Person | None:
    """Anybody will do, where nobody has the past that the scene asks for."""
    if not scene.who:
        return None
    return drawing.cast(ref, game, scene) or next(roster.candidates(game, ("townsfolk",)), None)


def _after(game: Game, act: Act) -> Game:
    campaign = game.campaign
    ref = Referee(
        Dice(f"{campaign.secret}/{campaign.turn}/set-down"),
        phrasebook=game.ruleset.one(Phrasebook),
        day_and_hex=lambda: (game.hero.day, campaign.hex),
    )
    act(ref)
    game.follow_through(ref)
    game.recent = tuple(ref.staged)
    return game


@lru_cache(maxsize=1)
def _world() -> World:
    """A module's sites are added to it as the game begins."""
    return generate_world("playtest")
