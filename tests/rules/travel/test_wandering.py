from random import Random

import pytest

from rules.campaign.house_rules import HouseRules
from rules.hero.creation import roll_hero
from rules.play import new_game, play
from rules.prompts import legal_moves
from rules.rulings import form_moves
from rules.saves import load_game, save_game
from rules.story.quests.endings import ended
from tests.rules.table import world

PROCEDURES = ("days", "points", "watches")
WEIGHTS = {"main": 5, "exit": 3, "pack": 0.05, "table": 0.1}


def whereabouts(game):
    return game.campaign.hex, game.hero.day


@pytest.mark.parametrize("travel", [*PROCEDURES, "changing"])
@pytest.mark.parametrize("seed", range(2))
def test_random_play_survives_json_and_every_step_gets_somewhere(travel, seed):
    chance, steps = Random(f"{travel} {seed}"), 0
    hero = roll_hero(chance)
    hero.base_vitality = 3 + 20 * seed
    rules = HouseRules(travel="points" if travel == "changing" else travel, checks=1 + seed)
    game = new_game(hero, world("table"), rules, secret=str(seed)).game
    for turn in range(250):
        if travel == "changing" and turn % 7 == 0 and "house-rules" in form_moves(game):
            game = play(game, "house-rules", {"travel": chance.choice(PROCEDURES)}).game
        moves = legal_moves(game)
        assert len({move.id for move in moves}) == len(moves) > 0
        (move,) = chance.choices(moves, [WEIGHTS.get(move.group, 1) for move in moves])
        before, game = game, play(game, move.id).game
        if move.id.startswith("go:") and not before.stack and not (game.rewind and game.rewind.question):
            steps += 1
            assert whereabouts(game) != whereabouts(before) or ended(game)
            assert move.perilous or not ended(game) or game.hero.slain_by not in ("hunger", "exhaustion")
        if turn % 25 == 0:
            loaded = load_game(save_game(game))
            assert loaded == game
            game = loaded
    assert steps > 10
