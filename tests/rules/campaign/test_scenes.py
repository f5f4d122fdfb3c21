"""The interpreter's vocabulary, each word in a scene written for the purpose."""

import pytest

from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD
from rules.story.scenes.passage import Passage
from rules.story.scenes.schema import Scene
from tests.rules.table import Table, with_module

TEST = {"ability": "climbing", "difficulty": 4}
EITHER = {"then": {"gold": 1}, "fail": {"gold": -1}}


@pytest.fixture
def staged(monkeypatch):
    def stage(choice, *items, key="trial", needs=None, **sheet):
        choices = [{"label": "Try", "then": {}, **choice}, {"label": "Leave", "then": {}}]
        scene = Scene(id=key, where="story", title=key, text="?", choices=choices, needs=needs or {})
        monkeypatch.setitem(STANDARD[Scene], key, scene)
        t = Table("bard", *items, **sheet)
        t.game.push(Passage(scene=key))
        return t

    return stage


@pytest.mark.parametrize(
    ("outcome", "field", "value"),
    [
        ({"days": 2}, "day", 2),
        ({"harm": 1}, "vitality", 1),
        ({"harm": 1, "energy": "fire"}, "vitality", 2),
        ({"strain": 1}, "will", 1),
        ({"heal": 5}, "vitality", 3),
        ({"calm": 5}, "will", 3),
        ({"gold": -99}, "gold", 0),
        ({"gems": 9}, "gems", 9),
        ({"fate": 1}, "fate", 1),
        ({"xp": 2}, "xp", 2),
        ({"take": ["ring", "rope"]}, "items", ()),
        ({"give": ["shield"], "make": "protection"}, "max_vitality", 5),
        ({"learn": "sailing"}, "trained", ("sailing",)),
        ({"learn_spell": "bolt"}, "spells", ("bolt",)),
        ({"codeword": "owl"}, "codewords", {"owl", "fox"}),
        ({"forget": "fox"}, "codewords", set()),
        ({"title": "the Damp"}, "titles", ("the Damp",)),
    ],
)
def test_an_outcome_changes_the_sheet(staged, outcome, field, value):
    t = staged({"then": outcome}, "fire-resistance ring", wounds=1, strain=1, codewords=frozenset({"fox"}))
    assert (getattr(t.play("choice:0").hero, field), t.scene) == (value, "town")


def test_conditions_are_caught_cured_kept_off_and_run_out(staged):
    fever = {"then": {"condition": "fever"}}
    assert staged(fever).play("choice:0").hero.suffers("fever")
    assert not staged(fever, "health ring").play("choice:0").hero.suffers("fever")
    t = staged({"then": {"cure": "curse"}}).play("edit-sheet", conditions=["fever", "cursed", "shaken"])
    assert [held.kind for held in t.play("choice:0").play("inn").hero.conditions] == ["fever"]


def test_an_outcome_changes_the_world(staged):
    t = staged({"then": {"tally": {"debt": 2}, "reveal": "around", "quest": "survey", "line": "Asked."}})
    campaign = t.play("choice:0").game.campaign
    assert (campaign.tallies["debt"], len(campaign.seen), t.game.jobs[0].kind) == (2, 19, "survey")
    assert "Asked." in [event.text for event in t.turn.events if event.kind == "line"]
    t = staged({"then": {"reveal": "rumour"}})
    assert len(t.game.campaign.rumoured) + 1 == len(t.play("choice:0").game.campaign.rumoured)


@pytest.mark.parametrize(
    ("met", "unmet"),
    [
        ({"classes": ["priest", "bard"]}, {"classes": ["priest"]}),
        ({"abilities": ["lore"]}, {"abilities": ["sailing"]}),
        ({"items": ["rope"]}, {"items": ["pick"]}),
        ({"codewords": ["fox"]}, {"codewords": ["owl"]}),
        ({"lacks": ["owl"]}, {"lacks": ["fox"]}),
        ({"gold": 25}, {"gold": 26}),
        ({"under": {"debt": 1}}, {"at_least": {"debt": 1}}),
        ({"titled": False}, {"titled": True}),
        ({"conditions": []}, {"conditions": ["fever"]}),
    ],
)
def test_a_choice_appears_only_when_its_needs_are_met(staged, met, unmet):
    for needs in (met, unmet):
        t = staged({"needs": needs}, "rope", codewords=frozenset({"fox"}))
        assert ("choice:0" in t.moves) == (needs is met)


def test_a_price_is_paid_or_the_choice_refused(staged):
    pay = {"gold": 5, "xp": 1, "will": 1, "item": "rope", "spell": "open"}
    t = staged({"pay": pay}, "rope", "scroll-of-open", xp=1).play("choice:0")
    assert (t.hero.gold, t.hero.xp, t.hero.will, t.kit) == (20, 0, 2, [])
    for what, price in pay.items():
        assert "choice:0" not in staged({"pay": {what: price}}, gold=0, strain=3).moves


def test_a_test_takes_help_from_classes_items_and_codewords(staged):
    test = TEST | {"classes": ["bard"], "items": ["rope", "pick"], "codewords": ["fox"]}
    for last, gold in ((3, 24), (4, 26)):
        t = staged({"test": test, **EITHER}, "rope", codewords=frozenset({"fox"}))
        assert t.play("choice:0", 1, 1, 1, last).hero.gold == gold


def test_a_starred_item_is_used_up_for_a_reroll_and_an_automatic_one_needs_no_roll(staged):
    t = (
        staged({"test": TEST | {"starred": ["food"]}, **EITHER}, "food")
        .play("choice:0", 1)
        .take("spend:food", 4)
    )
    assert (t.hero.gold, t.kit) == (26, [])
    assert staged({"test": TEST | {"automatic": ["rope"]}, **EITHER}, "rope").play("choice:0").hero.gold == 26


def test_luck_is_a_fate_roll(staged):
    t = staged({"luck": 5, **EITHER}, xp=1, fate=1).play("choice:0", 4)
    assert (t.hero.gold, t.offers, t.take("fate", 5).hero.gold) == (24, ["fate"], 26)


def test_a_trap_a_fight_treasure_and_the_next_scene_come_in_order(staged):
    staged({}, key="closed", needs={"gold": 999})
    staged({}, key="onward")
    fight = {"foes": ["orc"], "won": {"gems": 5}, "fled": {"gold": -5}}
    outcome = {
        "trap": "arrow",
        "fight": fight,
        "treasure": 1,
        "table": "potion",
        "goto": ["closed", "onward"],
    }
    t = staged({"then": outcome}).play("choice:0", 1).reload().finish_fight()
    assert (t.hero.wounds, t.hero.gems, len(t.kit), t.turn.prompt.title) == (1, 5, 1, "onward")
    t = staged({"then": outcome}).play("choice:0", 6).play("avoid").play("escape")
    assert (t.scene, t.hero.gold, t.hero.gems) == ("town", 20, 0)


def test_a_hero_killed_by_an_outcome_gets_none_of_its_rewards(staged):
    t = staged({"then": {"harm": 3, "heal": 3, "xp": 5, "treasure": 1}}).play("choice:0")
    assert (t.scene, t.hero.xp) == ("dead", 0)


@pytest.mark.parametrize("paused", [False, True])
def test_a_save_that_names_a_removed_scene_resumes_at_its_place(staged, monkeypatch, paused):
    t = staged({"test": TEST, "pay": {"gold": 5}, **EITHER}, "ankh", rules={"real_dice": True})
    if paused:
        t.play("choice:0")
    monkeypatch.delitem(STANDARD[Scene], "trial")
    assert (t.reload().scene, t.hero.gold, t.game.ankh) == ("town", 25, None)
    assert t.play("market").scene == "town"


@pytest.mark.parametrize(
    ("choice", "says"),
    [
        ("then = { hram = 1 }", "choices.0.then.hram"),
        ('then = { give = ["spoon"] }', "choices.0.then.give.0.*spoon"),
        ('then = { fight = { foes = ["duck"] } }', "choices.0.then.fight.foes.0.*duck"),
        ('then = { goto = ["nowhere"] }', "goto.*nowhere"),
        ("luck = 4\nthen = {}", "choices.0.*`fail`"),
        ("pay = { gold = 1 }\nthen = {}", "choices: at least one"),
        ("then = oops", "line 10"),
    ],
)
def test_invalid_content_names_its_file_and_field(choice, says):
    text = '[scenes.well]\nwhere = "town"\ntitle = "A well"\ntext = "Deep."\n'
    text += '[[scenes.well.choices]]\nlabel = "Look"'
    with pytest.raises(ContentError, match=f"module.toml: .*{says}"):
        with_module(f"{text}\n{choice}\n")[Scene]


def test_one_xp_opens_a_choice_meant_for_another_class(staged):
    choice = {"needs": {"classes": ["fighter"]}, "then": {"gold": 5}}
    assert "choice:0" not in staged(choice).moves
    t = staged(choice, xp=1).play("choice:0")
    assert (t.hero.xp, t.hero.gold, t.hero.class_) == (0, 30, "bard")
