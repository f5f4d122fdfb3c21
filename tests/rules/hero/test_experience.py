import pytest

from tests.rules.table import Table


def test_six_experience_buys_will_and_twelve_vitality_and_each_refills():
    t = Table(xp=18, wounds=2, strain=2)
    assert (t.play("raise:will").scores, t.hero.xp) == ((1, 4), 12)
    assert (t.play("raise:vitality").scores, t.hero.xp) == ((4, 4), 0)


def test_neither_can_be_bought_short_or_in_a_fight():
    assert "raise:will" not in Table(xp=5).moves
    assert "raise:vitality" not in Table(xp=11).moves
    assert {"raise:will", "raise:vitality"}.isdisjoint(Table(xp=30).fight("orc").moves)


def test_experience_rerolls_each_test_once():
    t = Table("bard", xp=2, fate=1).play("free-test", 1, ability="climbing").take("xp", 2)
    assert (t.rolls[0].faces, t.hero.xp, t.offers) == ((1, 2), 1, [])
    t.play("free-test", 1, ability="climbing").take("xp", 3)
    assert (t.rolls[0].faces, t.hero.xp) == ((1, 3), 0)


def test_fate_rerolls_a_fate_roll_as_often_as_the_hero_can_pay():
    t = Table("bard", fate=2).play("free-test", 1).take("fate", 2).take("fate", 3)
    assert (t.rolls[0].faces, t.hero.fate, t.offers) == ((1, 2, 3), 0, [])


def test_only_fate_points_and_bless_touch_a_fate_roll_and_the_better_die_counts():
    t = Table("priest", xp=3, fate=1).play("free-test", 3)
    assert t.offers == ["fate", "cast:bless"]
    assert (t.take("fate", 1).rolls[0].result, t.hero.fate, t.offers) == (3, 0, ["cast:bless"])


def test_a_traveller_sneaks_and_hides_outdoors_only():
    t = Table("traveller", "torch")
    assert (
        t.play("free-test", 1, 4, ability="sneaking")
        .play("free-test", 1, 4, ability="hiding")
        .rolls[0]
        .passed
    )
    assert t.delve({}).play("free-test", 1, ability="sneaking").rolls[0].faces == (1,)


@pytest.mark.parametrize(
    ("class_", "difficulty", "needed"), [("bard", 4, 4), ("fighter", 4, 5), ("fighter", 6, 6)]
)
def test_a_hindrance_cancels_a_reroll_or_else_raises_the_difficulty_up_to_six(class_, difficulty, needed):
    t = Table(class_).play("edit-sheet", conditions=["fever"])
    assert t.play("free-test", 3, ability="lore", difficulty=difficulty).rolls[0].needed == needed


def test_training_in_a_weapon_an_ability_and_a_spell_costs_experience_and_works():
    t = Table("wizard", "sword", xp=40).play("trainers")
    for lesson in ("drill:sword", "train:melee-combat", "study:"):
        before = t.hero.xp
        assert t.use(lesson).hero.xp < before
    assert len(t.hero.spells) == 1
    assert t.play("back").fight("orc").play("attack", 1, 1, 4).foes == [2]
