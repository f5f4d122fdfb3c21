"""Callings, relics, and each class's way with a lair's master."""

import pytest

from rules.content.ruleset import STANDARD
from rules.hero.classes import HeroClass
from rules.hero.items import ItemKind
from rules.prompts import prompt
from rules.story.callings import steps
from rules.story.callings.rewards import Relics
from rules.story.callings.steps import Calling
from rules.story.tale.views import aims
from tests.rules.table import Table, plan


def calling_aim(t):
    return next((aim for aim in aims(t.game) if aim.kind == "calling"), None)


def test_a_failed_trial_gives_no_reward_and_can_be_tried_again():
    t = Table("trickster", xp_earned=99).play("hall").play("calling").reload().play("choice:0", 1, 1)
    assert (steps.next_step(t.game).number, t.hero.day) == (1, 2)
    t.play("calling").play("choice:0", 6, 6).use("reward:")
    assert steps.next_step(t.game).number == 2


def test_a_chosen_relic_is_put_on_in_place_of_what_was_worn():
    t = Table("trickster", "light-armour", xp_earned=99).play("hall").play("calling").play("choice:0", 6, 6)
    assert [item.place for item in t.use("reward:").hero.items] == ["pack", "worn"]


@pytest.mark.parametrize("class_", STANDARD[HeroClass])
@pytest.mark.parametrize(("choice", "face"), [(0, 6), (1, 6), (-1, 6)])
def test_a_calling_can_be_followed_to_its_end_by_any_choice(class_, choice, face):
    t = Table(class_, gold=200, xp_earned=99, base_vitality=12, base_will=12)
    places = []
    for step in STANDARD[Calling][class_].steps:
        places.append(calling_aim(t).goal)
        t.stand_at(places[-1]).play("hall").play("calling").reload()
        move = [move for move in t.moves.values() if move.role == "choice"][choice]
        t.play(move.id, *[face] * (move.stakes.check.dice if move.stakes.check else 0)).reload()
        offered = [key.removeprefix("reward:") for key in t.moves if key.startswith("reward:")]
        assert offered == [*step.items, *step.knacks] and len(offered) == 2
        t.play(f"reward:{offered[choice]}").play("back")
        assert [key in t.kit or t.hero.suffers(key) for key in offered] == [choice == 0, choice != 0]
    assert len(set(places)) == 3 and calling_aim(t) is None
    assert STANDARD[Calling][class_].honour in t.hero.titles


def test_a_step_waits_for_experience_and_a_successor_starts_afresh():
    t = Table("bard")
    assert calling_aim(t).goal is None and "calling" not in t.play("hall").moves
    t.hero.xp_earned = 50
    t.play("calling").play("choice:1").use("reward:").play("back")
    assert steps.next_step(t.game).number == 2
    ahead = steps.next_step(t.retire().play("successor:priest").game)
    assert (ahead.calling.id, ahead.number) == ("priest", 1)


def test_every_relic_has_a_drawback_and_one_source():
    relics = [kind for kind in STANDARD[ItemKind].values() if kind.relic]
    given = [key for calling in STANDARD[Calling].values() for step in calling.steps for key in step.items]
    assert len(relics) >= 12
    assert sorted(kind.id for kind in relics) == sorted([*given, *STANDARD.one(Relics).items])
    for kind in relics:
        traits = kind.traits
        assert traits.hinders or traits.will < 0 or traits.unguarded or traits.half_healing, kind.id


def test_jobs_earn_three_choices_of_three_different_relics():
    t, shown = Table().play("hall"), []
    for jobs in (2, 5, 8):
        t.game.campaign.quests_done = jobs - 1
        assert "relic" not in t.moves
        t.game.campaign.quests_done = jobs
        shown += t.play("relic").moves
        t.use("reward:")
    t.game.campaign.quests_done = 99
    assert len(set(shown)) == 9 and len(t.kit) == 3 and "relic" not in t.moves


def in_the_last_hall(class_, *items, lair=1):
    t = Table(class_, *items, "torch", base_vitality=6, trained=("minor-magic",))
    t.at_dungeon(plan({"foes": ("troll", "goblin", "orc"), "master": True}), lair).play("enter")
    return t.use("door:")


@pytest.mark.parametrize(
    ("class_", "left", "share"),
    [
        ("fighter", ["goblin"], 0),
        ("bard", [], 0),
        ("trickster", ["goblin", "orc"], 40),
        ("traveller", ["goblin", "orc"], 35),
    ],
)
def test_a_gambit_changes_the_fight_before_the_hero_commits(class_, left, share):
    t = in_the_last_hall(class_, "bow")
    full = t.foes[0]
    master, *attendants = t.lucky("gambit").reload().game.stack[-1].monsters
    assert [each.id for each in attendants] == left
    assert master.vitality == full * (100 - share) // 100
    assert t.hero.strain == 1 and "gambit" not in t.moves and {"fight", "withdraw"} <= set(t.moves)


def test_the_wizard_unpicks_a_special_and_the_priest_is_healed():
    wizard = in_the_last_hall("wizard")
    before = wizard.game.stack[-1].monsters[0].specials
    assert before and wizard.lucky("gambit").game.stack[-1].monsters[0].specials == before[1:]
    priest = in_the_last_hall("priest", "mace")
    priest.hero.wounds = 3
    assert priest.lucky("gambit").hero.wounds == 1 and priest.hero.suffers("in-the-ascendant")


def test_a_failed_gambit_wounds_and_warns_if_that_could_kill():
    t = in_the_last_hall("trickster")
    foes = t.foes
    t.hero.wounds = 5
    assert t.moves["gambit"].perilous
    t.hero.wounds = 0
    assert (t.play("gambit", 1, 1).hero.wounds, t.foes) == (1, foes)


@pytest.mark.parametrize(
    ("class_", "item"),
    [("bard", "heavy-armour"), ("trickster", "morningstar"), ("priest", "sword"), ("traveller", "sword")],
)
def test_the_wrong_kit_rules_a_gambit_out(class_, item):
    t = in_the_last_hall(class_, item)
    assert [bool(move.refusal) for move in prompt(t.game).moves if move.id == "gambit"] == [True]


def test_only_a_lair_has_a_master_worth_a_gambit():
    assert "gambit" not in in_the_last_hall("bard", lair=0).moves
