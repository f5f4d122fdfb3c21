"""Opening saves that this version did not write."""

import pytest

from rules import saves
from rules.content.ruleset import STANDARD
from rules.dungeon.crawl import Crawl
from rules.play import play
from rules.prompts import prompt
from rules.story.scenes.outcome import Outcome
from rules.story.scenes.passage import Passage, Sequel
from rules.story.scenes.schema import Scene
from tests.rules.table import Table

SCENE = next(iter(STANDARD[Scene]))


def after_removal(game):
    return saves.load_game(saves.save_game(game).replace(f'"scene":"{SCENE}"', '"scene":"long-gone"'))


def in_scene(table):
    table.game.rewind = None
    table.game.push(Passage(scene=SCENE))
    return table.game


def test_a_newer_format_is_refused():
    text = saves.save_game(Table().game).replace('"format":2', '"format":3')
    with pytest.raises(saves.NewerSave, match="format 3"):
        saves.load_game(text)


def test_a_removed_scene_resumes_in_its_town():
    game = after_removal(in_scene(Table()))
    assert (game.stack, prompt(game).scene) == ([], "town")


def test_a_sequel_goes_with_the_scene_that_it_waited_for():
    table = Table()
    table.game.push(Sequel(outcome=Outcome(treasure=1), title="After"))
    assert after_removal(in_scene(table)).stack == []


def test_a_removed_scene_underground_resumes_in_its_room():
    game = after_removal(in_scene(Table("fighter", "torch").delve({}).play("door:0")))
    assert (game.stack, prompt(game).title) == ([Crawl()], "Room 1")
    assert play(game, "door:0").game.campaign.room == 0


def test_a_move_paused_in_a_removed_scene_is_taken_back():
    before = in_scene(Table(rules={"real_dice": True}))
    paused = play(before, "free-test").game
    paused.hero.gold -= 10
    assert paused.rewind.question
    game = after_removal(paused)
    assert (game.rewind, game.hero, game.campaign) == (None, before.hero, before.campaign)
    assert prompt(game).scene == "town"


def test_a_finished_move_in_a_removed_scene_stands_but_cannot_be_rerolled():
    table = Table(fate=1)
    in_scene(table)
    table.play("free-test", 1)
    assert table.offers
    game = after_removal(table.game)
    assert (game.rewind, game.campaign.turn) == (None, table.game.campaign.turn)


def test_the_ankh_still_leads_back_to_where_a_removed_scene_was():
    table = Table("fighter", "ankh")
    game = in_scene(table)
    game.ankh = game.snapshot()
    assert after_removal(game).ankh.stack == ()
