"""Weights and prices are the rulebook's: a sword or club weighs 2, food and torches 1, and 50 coins 1."""

from dataclasses import replace

import pytest

from rules.town import prices
from tests.rules.table import Table, item


def left(t):
    (heap,) = t.game.here.heaps
    return sorted(item.kind for item in heap.items), heap.gold


def test_the_cheapest_things_are_left_and_can_be_picked_up_again():
    t = Table("fighter", "sword", "club", "torch", *["food"] * 2, *["potion-of-healing"] * 5)
    assert t.hero.load == 13
    t.play("make-room")
    assert (left(t), t.hero.load) == ((["club"], 0), 11)
    assert "make-room" not in t.moves


def test_a_few_odd_coins_go_before_the_last_torch():
    t = Table("fighter", "sword", "torch", *["potion-of-healing"] * 8, gold=53).play("make-room")
    assert (left(t), t.hero.gold, t.hero.load) == (([], 3), 50, 12)


def test_nothing_is_left_while_the_mule_has_room():
    t = Table("fighter", "sword", *["food"] * 10, "mule", gold=0)
    t.hero.gold = 100
    t.play("make-room")
    assert (t.game.here.heaps, t.hero.load) == ((), 12)
    assert sum(item.place == "mule" for item in t.hero.items) == 2


def test_a_few_gems_go_before_a_salve():
    t = Table("fighter", "sword", "healing-salve", *["potion-of-healing"] * 8, gold=50, gems=5).play(
        "make-room"
    )
    assert (t.game.here.heaps[0].gems, left(t), t.hero.gems, t.hero.load) == (5, ([], 0), 0, 12)


def test_the_last_smoke_bomb_is_worth_more_than_twenty_coins():
    t = Table("fighter", "sword", "smoke-bomb", *["potion-of-healing"] * 8, gold=70).play("make-room")
    assert left(t) == ([], 20)


def test_coins_are_kept_if_a_heavy_thing_makes_room_for_them():
    t = Table("fighter", "sword", "sword", *["potion-of-healing"] * 8, gold=56).play("make-room")
    assert (left(t), t.hero.gold, t.hero.load) == ((["sword"], 0), 56, 12)


@pytest.mark.parametrize(
    ("used", "goes", "fetches"), [(0, "sword", 20), (2, "plasma-rifle", 7), (3, "plasma-rifle", 0)]
)
def test_spent_charges_make_a_thing_worth_less_to_keep_and_to_sell(used, goes, fetches):
    t = Table("fighter", "sword", "sword", *["potion-of-healing"] * 8, gold=0)
    t.hero.items += (rifle := replace(item("plasma-rifle"), used=used),)
    assert (left(t.play("make-room"))[0], prices.offer(t.hero, rifle)) == ([goes], fetches)
