"""What the library wrote and promised in format 2: a bot's game for each kind of moment that it met."""

import doctest
import json
import lzma
from random import Random

from rules import saves
from rules.play import play
from tests.rules.archive.situations import any_move
from tests.rules.upgrade.test_saved_games import FROZEN, scores

LIBRARY = FROZEN.with_name("library-2")


def test_its_examples_still_run():
    result = doctest.testfile(str(LIBRARY / "library.md"), module_relative=False, encoding="utf-8")
    assert (result.attempted > 10, result.failed) == (True, 0)


def test_every_game_opens_as_it_was_left_and_plays_on():
    texts = lzma.decompress((LIBRARY / "saved-games.jsonl.xz").read_bytes()).splitlines()
    assert len(texts) > 40
    for number, text in enumerate(texts):
        old, game, chance = json.loads(text), saves.load_game(text), Random(number)
        assert scores(vars(game.hero)) == scores(old["hero"])
        assert [each.kind for each in game.stack] == [each["kind"] for each in old["state"]["stack"]]
        for _ in range(5):
            game = play(game, any_move(game, chance)).game
