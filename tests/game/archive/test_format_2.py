"""Campaigns frozen in save format 2, which every later release must open. The files never change."""

import json
from pathlib import Path
from random import Random

import pytest

from game.campaigns.models import Campaign
from game.homebrew.models import Piece
from game.journal import lookup
from rules.prompts import legal_moves
from rules.story.cast import roster
from rules.story.tale import scheme
from tests.game.archive.files import bring_in, export, offer, restore
from tests.game.archive.test_format_1 import read, who
from tests.game.campaigns import move, reopen
from tests.game.play.pages import open_page
from tests.rules.archive.situations import any_move

FIXTURES = Path(__file__).parents[3] / "fixtures"
NAMES = ["mid-scheme", "paused-fight", "framed-scene", "referee", "own-module"]
PAGES = ["", "sheet/", "story/", "journal/", "journal/?show=story", "journal/print/", "journal.md", "notes/"]
MOVES = 60


def frozen(name):
    return (FIXTURES / "format-2" / f"{name}.json").read_text("utf-8")


def lost(old, new, path="file"):
    """The paths of whatever `old` has and `new` lacks or has changed. A later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in lost(old[key], new.get(key), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for n, pair in enumerate(zip(old, new, strict=True)) for at in lost(*pair, f"{path}.{n}")]
    return [] if old == new else [path]


def play_on(client, loaded):
    chance, turn = Random(1), loaded.game.campaign.turn
    for _ in range(MOVES):
        move(loaded, any_move(loaded.game, chance))
    assert reopen(loaded).game.campaign.turn > turn
    for page in PAGES:
        read(client, loaded, page)


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole_plays_on_and_can_be_carried_off_again(name, signed_in):
    loaded = bring_in(signed_in, frozen(name))
    assert lost(json.loads(frozen(name)), json.loads(export(signed_in, loaded))) == []
    play_on(signed_in, loaded)
    assert who(bring_in(signed_in, export(signed_in, loaded))) == who(loaded)


def test_the_scheme_is_under_way_and_the_companion_answers_to_her_new_name(signed_in):
    loaded = bring_in(signed_in, frozen("mid-scheme"))
    game, page = loaded.game, open_page(signed_in, loaded)
    assert (page.scene, len(game.campaign.seals)) == ("dungeon", 1)
    assert scheme.threat(game).day > game.hero.day
    assert game.named(roster.companion(game).name) == "Wick"
    assert "Wick</a>" in page.sheet
    assert "[[Wick]] hums on the stairs. 🕯" in [entry.text for entry in loaded.campaign.entries.all()]


def test_the_fight_still_waits_on_a_fatal_roll(signed_in):
    loaded = bring_in(signed_in, frozen("paused-fight"))
    assert loaded.game.rewind.question.fatal
    assert open_page(signed_in, loaded).play("answer:accept").scene == "dead"


def test_the_framed_scene_is_open_with_all_that_the_player_made(signed_in):
    loaded = bring_in(signed_in, frozen("framed-scene"))
    campaign, page = loaded.game.campaign, open_page(signed_in, loaded)
    assert page.scene == "own"
    for words in ("The scrap heap", "The clock-mender</a> finished his pie.", "Does he run?"):
        assert words in page.stage
    assert [(each.name, each.segments) for each in campaign.clocks] == [("The Levy", 6), ("The melting", 4)]
    assert [(each.name, each.progress) for each in campaign.quests if each.kind == "vow"] == [
        ("Find who silenced the bell", 1)
    ]
    assert [each.name for each in campaign.annexes] == ["Orrin's Ford"]
    assert loaded.game.thing(lookup.find(loaded, "Gil Sedge")).trade == "clock-mender"
    assert page.play("end-scene").scene == "town"


def test_the_refereed_game_keeps_its_trail_and_its_codeword(signed_in):
    loaded = bring_in(signed_in, frozen("referee"))
    game = loaded.game
    assert game.mapless
    assert list(map(str, game.campaign.own.sections[-2:])) == ["12", "187"]
    assert ([word.lower() for word in game.hero.codewords], game.hero.gold) == (["heron"], 25 + 9)


def test_the_players_module_needs_no_workshop(signed_in):
    loaded = bring_in(signed_in, frozen("own-module"))
    assert not Piece.objects.exists()
    hook, _ = legal_moves(loaded.game)[:2]
    page = open_page(signed_in, loaded)
    assert "Boathook" in page.sheet
    page.play(hook.id)
    assert reopen(loaded).game.hero.gold == 25 + 7


def test_an_accounts_download_restores(signed_in):
    restore(signed_in, offer(signed_in, (FIXTURES / "download-2" / "scrawl-data.zip").read_bytes()))
    assert {each.title for each in Campaign.objects.all()} == {
        json.loads(frozen(name))["title"] for name in NAMES
    }
    assert [each.name for each in Piece.objects.all()] == ["The Ferrywoman's Cat"]
