"""What release 1's library wrote and promised. Its bots made the games, at moments of every kind."""

import doctest
import json
import lzma
from pathlib import Path
from random import Random

import pytest

from rules import saves
from rules.encounters.battle import Battle
from rules.play import play
from rules.prompts import legal_moves
from tests.rules.archive.situations import any_move

FROZEN = Path(__file__).parents[3] / "fixtures" / "library-1"
GAMES = [
    json.loads(line) for line in lzma.decompress((FROZEN / "saved-games.jsonl.xz").read_bytes()).splitlines()
]
SCORES = ("wounds", "strain", "fate", "xp", "gold", "day")


def saved(wanted):
    found = [old for each in GAMES if wanted((old := json.loads(each["text"]))["state"])]
    assert found
    return found


def paused(state):
    return state["rewind"] and state["rewind"]["question"]


def offering(state):
    return state["rewind"] and state["rewind"]["offers"]


def buys_a_second_xp_die(state):
    """Or could. Release 1 allowed it, and today's rules do not."""
    return "xp" in state["rewind"]["answers"].values()


def opened(old):
    return saves.load_game(json.dumps(old))


def scores(hero):
    return [hero[score] for score in SCORES]


def test_its_examples_still_run():
    result = doctest.testfile(str(FROZEN / "library.md"), module_relative=False, encoding="utf-8")
    assert (result.attempted > 10, result.failed) == (True, 0)


def test_every_game_opens_as_it_was_left_and_plays_on():
    for number, each in enumerate(GAMES):
        old, game, chance = json.loads(each["text"]), saves.load_game(each["text"]), Random(number)
        if not paused(old["state"]):
            assert scores(vars(game.hero)) == scores(old["hero"])
            assert [one.kind for one in game.stack] == [one["kind"] for one in old["state"]["stack"]]
        assert game.thing("quest/tale").closed == (4 in game.campaign.seals)
        assert saves.load_game(saves.save_game(game)) == game
        for _ in range(4):
            game = play(game, any_move(game, chance)).game


def test_a_fight_at_deaths_door_reopens_on_the_same_dice_and_ends_as_it_would_have():
    fights = [each for each in GAMES if each["accepted"] and '"kind":"battle"' in each["text"]]
    fights = [each for each in fights if not buys_a_second_xp_die(json.loads(each["text"])["state"])]
    assert len(fights) >= 4
    for each in fights:
        old, game = json.loads(each["text"])["state"]["rewind"], saves.load_game(each["text"])
        assert game.rewind.question.fatal
        assert list(game.rewind.faces.values()) == list(old["faces"].values())
        assert {move.id for move in legal_moves(game)} == {
            "answer:accept",
            *(f"answer:{option['id']}" for option in old["question"]["options"]),
        }
        hero = play(game, "answer:accept").game.hero
        assert [hero.alive, hero.wounds, hero.gold, hero.xp] == each["accepted"]


def test_a_reroll_bought_on_the_treasure_tables_stays_bought():
    def rerolled(state):
        rewind = state["rewind"]
        return rewind and rewind["move"].startswith("roll") and "fate" in rewind["answers"].values()

    for old in saved(rerolled):
        game, rewind = opened(old), old["state"]["rewind"]
        assert [*game.rewind.answers.values()].count("fate") == [*rewind["answers"].values()].count("fate")
        assert list(game.rewind.faces.values()) == list(rewind["faces"].values())
        assert scores(vars(game.hero)) == scores(old["hero"])


def test_a_paused_move_that_cannot_be_made_again_is_taken_back():
    for old in saved(paused)[:5]:
        before = old["state"]["rewind"]["before"]
        old["state"]["rewind"]["move"] = "a-move-since-removed"
        game = opened(old)
        assert (game.rewind, game.campaign.turn) == (None, before["campaign"]["turn"])
        assert scores(vars(game.hero)) == scores(before["hero"])
        assert game.hero.alive and legal_moves(game)


def test_a_move_that_would_now_end_differently_stands_and_its_offers_lapse():
    for old in saved(offering)[:5]:
        old["hero"]["gold"] += 7
        game = opened(old)
        assert (game.rewind, game.campaign.turn) == (None, old["state"]["campaign"]["turn"])
        assert scores(vars(game.hero)) == scores(old["hero"])


def test_a_foe_remembers_the_poison_that_it_gave():
    def dosed(state):
        return not paused(state) and any(a["kind"] == "battle" and a["foes"][0][1] for a in state["stack"])

    game = opened(saved(dosed)[0])
    (battle,) = (each for each in game.stack if isinstance(each, Battle))
    (venom,) = {"snake-venom", "spider-venom", "sting"} & set(battle.monsters[0].specials)
    assert dict(battle.foes[0].marks)[f"{venom}/doses"] >= 1


@pytest.mark.parametrize("damage", [{"state": {}}, {"state": []}, {"hero": 3}, {"places": 1}, {"world": {}}])
def test_a_damaged_game_is_refused(damage):
    with pytest.raises(saves.BadSave):
        opened(json.loads(GAMES[0]["text"]) | damage)
