import gc
import json
import weakref

from rules.authoring.checking import accepted
from rules.authoring.playtest import playtest
from rules.authoring.staging import set_down, throwaway
from rules.bots.simulation import autoplay
from rules.campaign import fog
from rules.campaign.house_rules import HouseRules
from rules.content.modules import read_module
from rules.content.ruleset import STANDARD, Ruleset
from rules.dungeon.dials import dials
from rules.dungeon.knowledge import heading
from rules.formats.archive.checks import playable
from rules.hero.creation import create_hero
from rules.play import new_game, play
from rules.prompts import prompt
from rules.saves import load_game, save_game, save_of
from rules.story.tale.views import aims
from rules.world.handmade import HandmadeDungeon
from rules.world.hexes import distance
from scrawl_site.cli import main
from tests.rules.authoring.texts import DOZEN, GOOSE, HEADING, dungeon, scene
from tests.rules.table import world


def begun(text, **rules):
    hero = create_hero("Ada", "fighter", ruleset=accepted([text]))
    return new_game(hero, world("table"), HouseRules(**rules), "secret").game


def through(game, *moves):
    for move in moves:
        game = play(game, move).game
    return game


def test_the_guides_example_is_played_to_its_end_and_the_score_names_it():
    game = begun(GOOSE, ironman=True)
    game.hero.gold = game.hero.xp_earned = 20
    assert game.campaign.plot is None
    game = through(game, "choice:1", "choice:1", "choice:0", "choice:0")
    assert (game.campaign.won, game.hero.gold, prompt(game).scene) == (True, 19, "victory")
    assert "The Toll Goose" in prompt(game).ledger[-1][0]
    assert load_game(save_game(game)) == game
    assert "Toll Goose" in through(game, "retire").campaign.forebears[0].epitaph


def test_an_ending_does_not_win_a_campaign_that_has_a_tale():
    game = through(begun(HEADING + 'start = "a"\n' + scene("a", '{ the_end = "Fin." }')), "choice:0")
    assert (prompt(game).text, game.campaign.won) == ("Fin.", False)


def test_a_dungeon_is_laid_out_as_its_exits_face():
    below = '[dungeons.pit.rooms.low]\nname = "Low"\ntext = "Wet."\n'
    text = dungeon('west = "hall"', 'east = { to = "top", door = "locked" }\ndown = "low"\n' + below)
    plan = accepted([HEADING + text])[HandmadeDungeon]["pit"].plan()
    top, hall, low = plan.rooms
    assert [(door.kind, heading(hall, door)) for door in plan.doors] == [
        ("locked", "east"),
        ("stairs", "down"),
    ]
    assert (heading(top, plan.doors[0]), low.level, plan.hall) == ("west", 2, 1)


def test_sites_are_placed_and_known_unless_a_scene_points_to_them():
    site = '[[overland.sites]]\nkind = "landmark"\naway = [2, 2]\nscene = "a"\n'
    game = begun(HEADING + dungeon() + site + scene("a", '{ points_to = "pit" }'), adventures=False)
    pit, landmark = game.campaign.annexes
    assert distance(game.world.home, landmark.hex) == 2
    assert (pit.hex in game.campaign.rumoured, landmark.hex in game.campaign.rumoured) == (False, True)
    playable(save_of(game))
    game.campaign.hex = landmark.hex
    assert pit.hex in through(game, "explore", "choice:0").campaign.rumoured


def test_braces_and_dollar_signs_stay_text():
    words = "{0} {hero.__class__} {gold} ${x} %s {{ 7*7 }} {"
    outcome = f'{{ text = "{words}", line = "{words}", harm = 1, cause = "{words}", opens = "{words}" }}'
    text = HEADING + scene("a", outcome).replace("Here.", words).replace("A place", words).replace(
        "Go", words
    )
    game = set_down(throwaway(accepted([text]), "fighter", "1"), "a")
    stage = prompt(game)
    assert (stage.title, stage.text, next(iter(stage.moves)).label) == (words, words, words)
    told = {event.code: event.text for event in play(game, "choice:0").events}
    assert told["scene.outcome"] == told["scene.line"] == words


def test_the_playtest_finds_what_kills_and_what_is_never_reached():
    gated = '{ goto = ["vault"] }\nneeds = { gold = 999 }'
    text = (
        HEADING
        + scene("cliff", "{ harm = 99 }")
        + scene("lawn", "{}", gated)
        + scene("vault", "{}", where="story")
    )
    ruleset = accepted([text])
    test = playtest(ruleset, ruleset.added[0], ["fighter", "bard"], tours=2)
    cliff, lawn = test.places["cliff"], test.places["lawn"]
    # Two tours of three rounds each.
    assert cliff.deaths == cliff.visits == lawn.visits == {"fighter": 6, "bard": 6}
    assert (lawn.deaths, test.never_reached, test.never_chosen) == ({}, ["vault"], [("lawn", "Go")])


def test_a_bakers_dozen_is_won_in_its_own_dungeon():
    *_, last = autoplay(begun(DOZEN))
    assert (last.game.campaign.won, last.game.site.scene) == (True, "old-bakehouse")


def test_simulate_counts_a_modules_scenes_and_repeats_itself(tmp_path, capsys):
    (file := tmp_path / "goose.toml").write_text(GOOSE)
    runs = []
    for _ in range(2):
        assert main(["simulate", "--class", "fighter", "--games", "2", "--json", "--module", str(file)]) == 0
        runs.append(json.loads(capsys.readouterr().out))
    assert runs[0] == runs[1]
    assert (runs[0]["seen"]["goose-bridge"], runs[0]["playtests"][0]["never_reached"]) == (2, [])


def test_a_ruleset_is_let_go_once_nothing_plays_by_it():
    ruleset = Ruleset([*STANDARD.modules, read_module(GOOSE)])
    game = set_down(throwaway(ruleset, "fighter", "1"), "goose-toll")
    assert [move.hint for move in prompt(through(game, "choice:2")).moves]
    held = weakref.ref(ruleset)
    del ruleset, game
    gc.collect()
    assert held() is None


def at_the_bakehouse():
    game = through(begun(DOZEN), "choice:0", "choice:1")
    return game, next(site.hex for site in game.sites if site.scene == "old-bakehouse")


def test_a_short_game_shows_its_own_goal_and_what_has_been_found_and_nothing_of_the_tale():
    game, bakehouse = at_the_bakehouse()
    (aim,) = aims(game)
    assert (aim.title, aim.goal, "goose gloves" in aim.text) == ("Feed the Mother", bakehouse, True)
    assert "lair" not in prompt(game).text


def test_a_hand_made_dungeon_with_no_theme_has_its_own_signs_and_no_mechanism():
    game, bakehouse = at_the_bakehouse()
    fog.step_to(game, bakehouse)
    game = play(game, "enter").game
    assert [dial.clock.title for dial in dials(game)] == ["Alarm"]
    assert next(iter(prompt(game).moves)).sign.text.startswith("Somebody is tutting")
