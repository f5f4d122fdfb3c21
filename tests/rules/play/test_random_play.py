import subprocess
import sys
from random import Random

import pytest

from rules.campaign.fog import map_view
from rules.campaign.house_rules import HouseRules
from rules.dungeon.knowledge import level_view
from rules.hero import pack
from rules.hero.creation import roll_hero
from rules.play import new_game, play
from rules.prompts import legal_moves
from rules.saves import Save, State, assemble, dump, load, save_game, save_of, state_of
from tests.rules.standard import MONSTERS
from tests.rules.table import Table, item, world

# Left to pure chance, a hero would spend the game repacking.
WEIGHTS = {"main": 10, "exit": 3, "offer": 4, "far": 1, "pack": 0.1, "table": 0.3, "more": 0.05}
MARVELS = (
    "ankh",
    "wishes ring",
    "luck ring",
    "defender axe",
    "staff-of-the-magi",
    "goggles-of-seeing",
    "mule",
)


def through_json(game):
    """Part by part, as storage does it. The world never changes, so it stays."""
    atlas = game.atlas.fork()
    atlas.places = {spot: load(type(place), dump(place)) for spot, place in atlas.places.items()}
    hero, state = load(type(game.hero), dump(game.hero)), load(State, dump(state_of(game)))
    return assemble(game.world, hero, state, atlas)


def start(seed, chance):
    hero = roll_hero(chance)
    if seed % 2:
        hero.base_vitality, hero.base_will, hero.xp, hero.fate = 12, 8, 15, 4
        for name in chance.sample(MARVELS, 3):
            pack.add(hero, item(name))
    rules = HouseRules(always_ask=seed % 5 == 0, real_dice=seed % 7 == 3)
    t = Table()
    t.game = new_game(hero, world(str(seed % 3)), rules, secret=str(seed)).game
    return (t.at_dungeon() if seed % 4 < 2 else t).game


@pytest.mark.parametrize("seed", range(12))
def test_random_play_always_has_a_move_and_is_the_same_through_json(seed):
    chance = Random(seed)
    kept = saved = start(seed, chance)
    for _ in range(250):
        moves = legal_moves(kept)
        assert moves
        assert len({move.id for move in moves}) == len(moves)
        [move] = chance.choices(moves, [WEIGHTS.get(move.group, 2) for move in moves])
        one, other = play(kept, move.id), play(saved, move.id)
        kept, saved = one.game, through_json(other.game)
        assert (one.events, kept) == (other.events, saved)
        assert min(kept.hero.gold, kept.hero.xp, kept.hero.fate) >= 0
        assert set(map_view(kept, 2).terrain) <= set(kept.campaign.seen)
        if kept.hero.underground:
            assert {room.id for room in level_view(kept).rooms} <= kept.delve.known
    assert save_game(kept) == save_game(saved) == dump(load(Save, save_game(kept)))


def declining(game, move):
    """Play a move, and turn down whatever it stops to offer."""
    turn = play(game, move)
    while turn.game.rewind and turn.game.rewind.question:
        game = through_json(turn.game)
        answers = [move.id for move in legal_moves(game)]
        turn = play(game, "answer:accept" if "answer:accept" in answers else answers[0])
    return turn


@pytest.mark.parametrize("seed", [1, 9, 13, 19])
def test_stopping_for_every_offer_and_declining_it_gains_and_loses_nothing(seed):
    chance = Random(seed)
    quiet = start(seed, chance)
    asking = through_json(quiet)
    quiet.campaign.rules, asking.campaign.rules = HouseRules(), HouseRules(always_ask=True)
    for _ in range(200):
        moves = [move for move in legal_moves(quiet) if move.group != "offer"]
        [move] = chance.choices(moves, [WEIGHTS.get(move.group, 2) for move in moves])
        one, other = declining(quiet, move.id), declining(asking, move.id)
        quiet, asking = one.game, other.game
        assert (one.events, quiet.hero, quiet.stack) == (other.events, asking.hero, asking.stack)
        assert save_of(quiet).places == save_of(asking).places


@pytest.mark.parametrize("monster", MONSTERS)
def test_a_random_fight_with_any_monster_comes_to_an_end(monster):
    chance, t = Random(monster), Table("bard", "sword", "wishes ring", "acid", xp=2, fate=2, base_vitality=6)
    game = play(t.meet(monster, no_escape=True).game, "fight").game
    for _ in range(300):
        if not (game.hero.fighting or (game.rewind and game.rewind.question)):
            return
        game = play(game, chance.choice(legal_moves(game)).id).game
    pytest.fail("The fight is still going on.")


def test_the_rules_import_and_play_with_django_blocked():
    script = """
import importlib, pkgutil, random, sys
sys.modules["django"] = None
import rules
for module in pkgutil.walk_packages(rules.__path__, "rules."):
    importlib.import_module(module.name)
from rules.hero.creation import create_hero
from rules.play import new_game, play
from rules.prompts import legal_moves
from rules.world.generation import generate_world
game, chance = new_game(create_hero("Ada"), generate_world("1"), secret="1").game, random.Random(1)
for _ in range(50):
    game = play(game, chance.choice(legal_moves(game)).id).game
print(game.campaign.turn > 1)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True\n", "")
