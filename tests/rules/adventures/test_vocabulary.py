"""The parts of the scene vocabulary that the adventures lean on."""

import pytest
import tomli
from pydantic import ValidationError

from rules.content.modules import DATA, ContentError
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.story.scenes.effects import take_effect
from rules.story.scenes.schema import Choice, Clash, Outcome, Scene
from rules.story.scenes.stakes import describe_choice
from tests.rules.table import Table, with_module


@pytest.mark.parametrize(
    ("fields", "hint"),
    [
        ({"then": {}}, "Costs nothing, and needs no roll"),
        ({"then": {"quest": "delivery"}}, "Costs nothing, and may bring work"),
        ({"then": {"goto": ["circus"]}}, "The story goes on"),
        ({"then": {"calm": 99}}, "Costs nothing, and restores 2 Will"),
        ({"then": {"take": ["food", "food", "rope"]}}, "Means losing your food"),
        ({"then": {"days": 1}, "warning": "A delay"}, "Costs 1 day. A delay"),
        ({"then": {"gold": 9, "treasure": 2}}, "Costs nothing, and needs no roll"),
        ({"then": {"days": 1, "xp": 1, "gold": 9, "treasure": 2}}, "Costs 1 day. Brings treasure and gold"),
        ({"pay": {"gold": 1}, "then": {"heal": 1, "calm": 1}}, "1 gold. Brings Will"),
        ({"pay": {"gold": 1}, "then": {"cure": "curse", "codeword": "owl", "title": "the Odd"}}, "1 gold"),
        (
            {"pay": {"xp": 1}, "then": {"give": ["rope"], "condition": "lucky"}},
            "1 XP. Brings gear and a boon",
        ),
        (
            {"then": {"fight": {"foes": ["orc"], "won": {"gems": 5}}}},
            "Means a fight with an orc. Could win gems",
        ),
    ],
)
def test_a_hint_says_only_what_is_so(fields, hint):
    hero = Table("fighter", "food", strain=2).hero
    assert describe_choice(hero, Choice(label="Go", **fields)) == (hint, None)


def test_a_gamble_names_its_prize_before_its_risk():
    choice = Choice(label="Go", luck=4, then={"gold": 9, "xp": 1}, fail={"harm": 1, "gems": 2})
    hint, chance = describe_choice(Table().hero, choice)
    assert (hint.split(". ")[1:], chance) == (["Could win gold and XP", "Risks losing 1 Vitality"], 0.5)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"harm": 3, "energy": "falling"}, "a fall"),
        ({"harm": 3, "energy": "fire", "cause": "a plasma rifle"}, "a plasma rifle"),
        ({"harm": 3}, "one injury too many"),
        ({"strain": 6}, "sheer exhaustion"),
    ],
)
def test_a_death_in_a_scene_names_its_cause(fields, cause):
    game = Table().game
    take_effect(Referee(Dice("")), game, Outcome(**fields), "")
    assert game.hero.slain_by == cause


@pytest.mark.parametrize("fields", [{}, {"henchfreaks": 5}, {"foes": ["goblin"] * 9}])
def test_a_fight_must_have_foes_and_room_for_them(fields):
    with pytest.raises(ValidationError, match="a fight needs 1 to 8"):
        Clash(**fields)


def test_a_scene_cannot_stand_aside_for_one_that_does_not_exist():
    module = with_module(
        '[scenes.hub]\nwhere = "story"\ninstead = ["gone"]\ntitle = "Hub"\ntext = "A hub."\n'
        'choices = [{ label = "Go", then = {} }]'
    )
    with pytest.raises(ContentError, match=r"module\.toml: hub: instead: there is no scene called 'gone'"):
        module[Scene]


def test_every_scene_of_the_adventures_can_be_reached_and_every_tally_that_is_read_is_set():
    scenes = [
        STANDARD[Scene][key]
        for file in (DATA / "core/scenes/adventures").iterdir()
        for key in tomli.loads(file.read_text("utf-8"))
    ]
    linked = {key for scene in scenes for _, key in scene.links() if key != scene.id}
    assert {scene.id for scene in scenes if scene.where == "story"} - linked == {"fourth-wall"}
    needs = [part.needs for scene in scenes for part in (scene, *scene.choices)]
    read = {name for need in needs for name in (*need.at_least, *need.under)}
    assert read <= {name for scene in scenes for outcome in scene.outcomes() for name in outcome.tally}
