"""Weights and prices are the rulebook's: a sword or club weighs 2, food and torches 1, and 50 coins 1."""

from dataclasses import replace

import pytest

from rules.town import prices
from tests.rules.table import Table, item
from tests.rules.travel.country import Country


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


@pytest.mark.parametrize(("wounds", "heaps"), [(1, 0), (0, 1)])
def test_a_salve_that_would_do_good_is_used_before_anything_is_left(wounds, heaps):
    t = Table("fighter", "sword", "healing-salve", *["potion-of-healing"] * 9, gold=1, wounds=wounds)
    assert (t.play("make-room").hero.wounds, len(t.game.here.heaps), t.hero.load) == (0, heaps, 12)


def test_a_worn_shield_gives_way_to_a_better_one_and_is_left():
    t = Table("fighter", "the-barn-door", "protection shield", *["food"] * 8, gold=0)
    assert t.moves["drop:0"].group == "quick"
    t.play("make-room")
    assert (left(t)[0], t.hero.items[0].place, t.kit.count("food")) == (["the-barn-door"], "worn", 8)


def test_the_market_warns_of_a_purchase_that_would_overload_and_stocks_no_more_food_than_fits():
    t = Table("fighter", *["potion-of-healing"] * 10, gold=40).play("market")
    assert ["13 of 12" in t.moves[key].hint for key in ("buy:sword", "buy:food")] == [True, False]
    assert "provisions" not in t.moves


@pytest.mark.parametrize(("gold", "after"), [(45, (50, 0)), (46, (46, 5))])
def test_a_few_gems_are_changed_at_the_gate_only_if_the_purse_has_room(gold, after):
    t = Country("days", "", town=1, gold=gold, gems=5).stroll(1)
    assert (t.hero.gold, t.hero.gems) == after
