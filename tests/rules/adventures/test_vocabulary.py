"""The parts of the scene vocabulary that the adventures lean on."""

from dataclasses import replace
from itertools import product
from operator import le

import pytest
from pydantic import ValidationError

from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD
from rules.engine.dice import ScriptedDice
from rules.engine.stakes import Amounts, Worst
from rules.play import play
from rules.prompts import legal_moves
from rules.story.scenes.effects.encounters import Clash
from rules.story.scenes.outcome import Effect, register
from rules.story.scenes.passage import Passage
from rules.story.scenes.schema import Scene
from rules.story.tale.schema import Tale
from tests.rules.table import Table, with_module

HUB = '[scenes.hub]\nwhere = "story"\ntitle = "Hub"\ntext = "A hub."\n'
LEAVE = '{ label = "Leave", then = {} }'


@pytest.fixture
def facing(monkeypatch):
    def stage(choice, *items, **sheet):
        choices = [{"label": "Go", **choice}, {"label": "Leave", "then": {}}]
        scene = Scene(id="hub", where="story", title="Hub", text="A hub.", choices=choices)
        monkeypatch.setitem(STANDARD[Scene], "hub", scene)
        t = Table("fighter", *items, **sheet)
        t.game.push(Passage(scene="hub"))
        return t

    return stage


@pytest.mark.parametrize(
    ("fields", "hint"),
    [
        ({"then": {}}, "Costs nothing"),
        ({"then": {"codeword": "owl"}}, "No cost today, but it will be remembered"),
        ({"then": {"quest": "delivery"}}, "Costs nothing. Brings work"),
        ({"then": {"goto": ["circus"]}}, "The story goes on"),
        ({"then": {"calm": 99}}, "Costs nothing. Brings 2 Will"),
        ({"then": {"take": ["food", "food", "rope"]}}, "You lose your food"),
        ({"then": {"days": 1}, "warning": "A delay"}, "A delay. Costs 1 day"),
        ({"then": {"gold": 9, "treasure": 2}}, "Costs nothing. Brings treasure and gold"),
        ({"then": {"days": 1, "xp": 1, "gold": 9, "treasure": 2}}, "Brings treasure and gold. Costs 1 day"),
        ({"pay": {"gold": 1}, "then": {"heal": 1, "calm": 1}}, "1 gold. Brings Will"),
        ({"pay": {"gold": 1}, "then": {"cure": "curse", "codeword": "owl", "title": "the Odd"}}, "1 gold"),
        (
            {"pay": {"xp": 1}, "then": {"give": ["rope"], "condition": "lucky"}},
            "1 XP. Brings gear and a boon",
        ),
        (
            {"then": {"fight": {"foes": ["orc"], "won": {"gems": 5}}}},
            "Could win gems. You fight an orc",
        ),
    ],
)
def test_a_hint_says_only_what_is_so(facing, fields, hint):
    assert facing(fields, "food", strain=2, xp=1, gold=1).moves["choice:0"].hint == hint


def test_a_gamble_has_a_prize_and_a_risk(facing):
    t = facing({"luck": 4, "then": {"gold": 9, "xp": 1}, "fail": {"harm": 1, "gems": 2}})
    move = t.moves["choice:0"]
    assert (move.role, move.chance, move.about) == ("choice", 0.5, "scene/hub")
    assert (move.stakes.prizes, move.stakes.risk) == (("gold", "xp"), Amounts(vitality=1))


def test_a_fight_names_its_foes_by_reference(facing):
    (trouble,) = facing({"then": {"fight": {"foes": ["orc", "goblin"]}}}).moves["choice:0"].stakes.troubles
    assert (trouble.kind, trouble.about) == ("fight", ("monster/orc", "monster/goblin"))


def test_missing_will_counts_as_vitality(facing):
    move = facing({"then": {"strain": 2}}, strain=2).moves["choice:0"]
    assert (move.stakes.toll, move.worst) == (Amounts(vitality=1, will=1), Worst(vitality=1, will=1))


@pytest.mark.parametrize("roll", [{"luck": 4}, {"test": {"ability": "climbing", "difficulty": 4}}])
def test_a_warning_counts_what_passing_would_cost(facing, roll):
    assert facing({**roll, "then": {"harm": 3}, "fail": {}}).moves["choice:0"].perilous


@pytest.mark.parametrize(
    ("then", "fatal"),
    [
        ({"trap": "pit"}, True),
        ({"fight": {"foes": ["centaur"], "surprised": True}}, True),
        ({"fight": {"foes": ["centaur"]}}, False),
    ],
)
def test_a_warning_counts_traps_and_surprise(facing, then, fatal):
    t = facing({"then": then}, wounds=2)
    assert t.moves["choice:0"].perilous is fatal
    assert (t.hero.vitality, t.game.stack) == (1, [Passage(scene="hub")])


def test_a_new_effect_is_one_class(facing, monkeypatch):
    monkeypatch.setattr(Effect, "kinds", dict(Effect.kinds))

    class Tithe(Effect):
        tithe: int

        def apply(self, ref, game, at):
            game.hero.gold -= game.hero.gold // self.tithe

        def foresee(self, game, prospect):
            prospect.lose(Amounts(gold=game.hero.gold // self.tithe))

    register(Tithe)
    t = facing({"then": {"tithe": 10}}, gold=50)
    assert t.moves["choice:0"].stakes.toll == Amounts(gold=5)
    assert t.play("choice:0").hero.gold == 45


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"harm": 3, "energy": "falling"}, "a fall"),
        ({"harm": 3, "energy": "fire", "cause": "a plasma rifle"}, "a plasma rifle"),
        ({"harm": 3}, "one injury too many"),
        ({"strain": 6}, "sheer exhaustion"),
    ],
)
def test_a_death_in_a_scene_names_its_cause(facing, fields, cause):
    assert facing({"then": fields}).play("choice:0").hero.slain_by == cause


@pytest.mark.parametrize("fields", [{}, {"henchfreaks": 5}, {"foes": ["goblin"] * 9}])
def test_a_fight_must_have_foes_and_room_for_them(fields):
    with pytest.raises(ValidationError, match="a fight needs 1 to 8"):
        Clash(**fields)


@pytest.mark.parametrize(
    ("fields", "choice", "says"),
    [
        ('instead = ["gone"]', "then = {}", "instead: there is no scene called 'gone'"),
        ("", "then = { hram = 1 }", r"choices\.0\.then\.hram: .*Did you mean 'harm'"),
        ("", "then = { harm = -1 }", r"choices\.0\.then\.harm: must be 0 or more"),
        ("", 'then = { fight = { foes = ["orc"], won = { give = ["roap"] } } }', r"won\.give\.0: .*'rope'"),
        ("", 'needs = { codewords = ["pathfindr"] }, then = {}', r"needs\.codewords: .*mean 'pathfinder'"),
        ('needs = { lacks = ["dreemer"] }', "then = {}", r"needs\.lacks: .*mean 'dreamer'"),
        ("", 'then = { forget = "met-hatie" }', "forget: .*mean 'met-hattie'"),
        ("needs = { under = { visitz = 1 } }", "then = { tally = { visits = 1 } }", "under: .*mean 'visits'"),
        ('shows = { circus-night = "Nights" }', "then = {}", "shows: .*mean 'circus-nights'"),
        ("", 'then = { starts = "doom" }', "starts: .*no clock called 'doom'"),
        ("", 'then = { closes = "Stardust Vally" }', "closes: .*mean 'Stardust Valley'"),
        ("", 'then = { points_to = "cirkus" }', "points_to: .*mean 'circus'"),
    ],
)
def test_a_mistake_fails_on_load_naming_its_file_and_field(fields, choice, says):
    with pytest.raises(ContentError, match=rf"module\.toml: hub: .*{says}"):
        with_module(f'{HUB}{fields}\nchoices = [{{ label = "Go", {choice} }}, {LEAVE}]')


def test_every_scene_of_the_adventures_can_be_reached():
    scenes = [scene for scene in STANDARD[Scene].values() if scene.module != "core"]
    linked = {
        link.name
        for scene in scenes
        for link in scene.relies_on()
        if link.name != scene.id and link.sort in ("scene", "site")
    }
    for villain in filter(None, (tale.villain for tale in STANDARD[Tale].values())):
        linked |= {villain.opening, villain.finale, *villain.interludes, *villain.reprisals}
        linked |= {blow.scene for blow in villain.blows}
        linked |= {scene for lieutenant in villain.lieutenants for scene in lieutenant.scenes}
    assert not {scene.id for scene in scenes if scene.where == "story"} - linked


def test_no_choice_takes_more_than_it_warned_of():
    start = Table("fighter", "club", "food", wounds=1, strain=2, gold=300).game
    deaths = 0
    for scene in STANDARD[Scene].values():
        game = replace(start, stack=[Passage(scene=scene.id)], rewind=None)
        for move, face in product(legal_moves(game), (1, 6)):
            # Some treasure tables say to roll again for as long as the face stays the same.
            dice = ScriptedDice([face] * 50 + [2, 3] * 20)
            worst, hero = move.worst, play(game, move.id, dice=dice).game.hero
            lost = (hero.wounds - start.hero.wounds, start.hero.will - hero.will, hero.day - start.hero.day)
            assert all(map(le, lost, worst)) and (hero.alive or worst.fatal), (scene.id, move.id, face)
            deaths += not hero.alive
    assert deaths
