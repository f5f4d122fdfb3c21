"""Offers, pauses and the house rules about them."""

import pytest

from rules.engine.moves import IllegalMove
from rules.play import play
from rules.saves import save_game
from tests.rules.table import Table


def test_a_reroll_is_a_soft_offer_that_plays_the_same_move_again():
    t = Table("bard", xp=1).fight("orc").play("attack", 1)
    number = t.turn.number
    assert (t.asking, t.hero.wounds, "attack" in t.moves) == (False, 1, True)
    t.reload().take("xp", 4)
    assert (t.turn.number, t.foes, t.hero.wounds, t.hero.xp) == (number, [2], 0, 0)
    assert [event.roll.faces for event in t.turn.events if event.roll] == [(1, 4)]


def test_the_next_move_closes_an_offer():
    t = Table("bard", xp=1).fight("orc").play("attack", 1).play("attack", 4)
    assert "xp" not in t.offers


def test_the_game_stops_before_a_death_that_could_be_bought_off():
    def dying():
        t = Table("bard", xp=1, wounds=2).fight("orc").play("attack", 1).reload()
        assert (t.asking, t.hero.alive, t.turn.events, t.offers) == (True, True, (), ["xp", "accept"])
        assert t.moves["answer:accept"].perilous
        return t

    assert dying().take("accept").scene == dying().take("xp", 1).scene == "dead"
    assert dying().take("xp", 4).foes == [2]


def test_every_way_out_is_offered_in_turn_before_a_death():
    t = Table("bard", xp=1, fate=1, wounds=1, spells=("shield",)).fight("troll").play("attack", 1, 1)
    assert t.offers == ["xp", "accept"]
    assert t.take("accept").offers == ["fate", "accept"]
    assert t.take("accept").take("cast:shield").scores == (2, 2)


def test_the_game_stops_for_a_bite_whose_poison_would_kill():
    assert Table("bard", xp=1).fight("giant-spider").play("attack", 1).asking


def test_nothing_is_on_offer_to_the_dead():
    t = Table("fighter", wounds=2).fight("orc", "orc").play("attack", 6, 6, 1, 1)
    assert (t.scene, t.offers) == ("dead", [])


def test_going_back_to_an_earlier_offer_cannot_refund_a_later_one():
    t = Table("bard", xp=1).fight("orc", "wolf").play("attack", 1, 1).take("xp", 1, nth=1)
    assert (t.hero.xp, t.offers) == (0, [])


def test_taking_an_earlier_offer_keeps_the_later_dice_and_their_offers():
    t = Table("bard", xp=2).fight("orc", "wolf").play("attack", 1, 2).take("xp", 4)
    assert [roll.faces for roll in t.rolls] == [(1, 4), (2,)]
    assert t.take("xp", 4).hero.wounds == 0


def test_a_bought_die_is_never_one_that_the_player_has_already_seen():
    t = Table("bard", xp=1).fight("orc", "wolf", "wolf").play("attack", 6, 1, 5).take("xp", 2)
    assert [roll.faces for roll in t.rolls] == [(6,), (1, 2), (5,)]


def test_a_reroll_takes_back_what_the_move_did_to_the_dungeon():
    t = Table("bard", xp=1).delve({"trap": "arrow"}).play("door:0", 1).reload().take("xp", 4)
    assert (t.hero.wounds, t.game.delve.untrapped, "disarm" in t.moves) == (0, frozenset(), True)


def test_a_reroll_never_pays_a_reward_twice():
    t = Table("bard", "sharp sword", fate=2).fight("goblin", treasure=4).play("attack", 6, 1)
    t.take("fate", 1).take("fate", 4)
    assert (t.hero.xp, t.hero.foes_beaten, len(t.game.stack)) == (1, 1, 1)
    assert t.play("roll-rest", *[1, 1, 1, 3] * 4).hero.gold == 25 + 4 * 3


def test_always_asking_stops_for_a_roll_that_could_not_kill():
    t = Table("bard", xp=1, rules={"always_ask": True}).fight("orc").play("attack", 1)
    assert (t.asking, t.hero.wounds, t.moves["answer:accept"].perilous) == (True, 0, False)
    assert (t.take("accept").hero.wounds, t.offers) == (1, [])


def test_real_dice_are_typed_one_at_a_time_or_left_to_the_game():
    t = Table(rules={"real_dice": True}).fight("orc").play("attack")
    assert t.offers == [*"123456", "roll"]
    assert t.take("2").reload().take("roll", 5).rolls[0].faces == (2, 5)
    assert t.foes == [2]


def test_the_same_move_from_the_same_game_rolls_the_same_dice():
    game = Table().fight("knight").game
    assert play(game, "fight-on") == play(game, "fight-on")


@pytest.mark.parametrize(
    "move",
    [
        "",
        "nonsense",
        "redo:9:xp",
        "redo:x:xp",
        "redo:0:fate",
        "answer:xp",
        "market",
        "raise:will",
        "rule-fight",
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(move):
    t = Table("bard", xp=9).fight("orc").play("attack", 1)
    before = save_game(t.game)
    with pytest.raises(IllegalMove):
        t.play(move)
    assert save_game(t.game) == before


@pytest.mark.parametrize("move", ["attack", "edit-sheet", "answer:7", "redo:0:xp"])
def test_a_question_must_be_answered_with_one_of_its_options(move):
    with pytest.raises(IllegalMove):
        Table(rules={"real_dice": True}).fight("orc").play("attack").play(move)


@pytest.mark.parametrize(("face", "offers"), [(3, ["fate"]), (4, [])])
def test_no_reroll_is_offered_on_the_best_row_of_a_treasure_table(face, offers):
    t = Table(fate=1).play("rule-treasure", table="coins").play("roll", face, 6)
    assert t.offers == offers


def test_luck_still_has_its_pick_of_the_dice_on_the_best_row():
    t = Table("fighter", "luck ring", fate=1).play("rule-treasure", table="coins").play("roll", 1, 6, 6, 6)
    assert t.offers == ["take:1"]


def test_a_table_with_one_row_takes_no_click_of_its_own():
    t = Table().play("rule-treasure", table="special").play("roll", 6)
    assert "choose:sword" in t.moves


def test_no_more_damage_is_offered_against_a_foe_that_is_already_beaten():
    t = Table("bard", "two-handed-sword", fate=1).fight("orc")
    assert [t.play("attack", 6, 1).offers for _ in range(3)] == [["fate"], ["fate"], []]


def test_each_real_die_is_asked_for_in_its_own_words():
    t = Table(rules={"real_dice": True}, xp=1, base_vitality=20).fight("orc", "orc", "orc").play("attack")
    asked = []
    while t.asking:
        asked.append(t.game.rewind.question.text)
        t.take("1")
    asked.append(t.take("xp").game.rewind.question.text)
    assert len(set(asked)) == len(asked) >= 5
    assert ("die 1 of 2" in asked[0], "die 2 of 2" in asked[1], "die 3" in asked[-1]) == (True, True, True)


def test_accepting_a_roll_is_not_accepting_a_death_that_nobody_mentioned():
    t = Table("bard", rules={"always_ask": True}, xp=1, wounds=2).fight("orc").play("attack", 1)
    assert t.offers == ["accept", "xp"]
    t.take("accept").reload()
    assert (t.hero.alive, t.offers, t.moves["answer:accept"].perilous) == (True, ["xp", "accept"], True)
    assert t.take("accept").scene == "dead"
