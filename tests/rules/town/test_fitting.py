"""What is bought is put on or says why not, and what is sold can be told apart."""

import pytest

from rules.content.ruleset import STANDARD
from rules.hero.items import Item
from rules.town import prices
from tests.rules.table import Table, item


def market(*items, class_="fighter", **sheet):
    t = Table(class_, *items, **sheet)
    t.hero.gold = 400
    return t.play("market")


def worn(t):
    return {name for name, held in zip(t.kit, t.hero.items, strict=True) if held.place == "worn"}


def test_heavy_armour_goes_on_over_light_which_is_kept():
    t = market("light-armour", wounds=3)
    assert "Replaces your light armour" in t.moves["buy:heavy-armour"].hint
    t.play("buy:heavy-armour")
    assert (worn(t), t.hero.max_vitality, t.kit) == ({"heavy-armour"}, 5, ["light-armour", "heavy-armour"])


def test_a_masterwork_sword_takes_the_place_of_a_plain_one():
    assert worn(market("sword", "shield").play("buy:masterwork:sword")) == {"masterwork sword", "shield"}


def test_a_sword_takes_the_place_of_a_staff_that_cost_nothing():
    assert worn(market("staff").play("buy:sword")) == {"sword"}


@pytest.mark.parametrize(
    ("held", "bought", "reason"),
    [
        ("staff", "shield", "put away your staff"),
        ("shield", "two-handed-sword", "put away your shield"),
        ("heavy-armour", "light-armour", "go on using your heavy armour"),
        ("luck light-armour", "heavy-armour", "go on using your light armour of luck"),
        ("sword", "sword", "go on using your sword"),
    ],
)
def test_a_row_says_beforehand_why_its_item_will_not_go_on(held, bought, reason):
    t = market(held)
    assert reason in t.moves[f"buy:{bought}"].hint
    assert [owned.place for owned in t.play(f"buy:{bought}").hero.items] == ["worn", "pack"]


@pytest.mark.parametrize(
    "kit", [(), ("staff", "light-armour"), ("defender dagger", "shield", "heavy-armour")]
)
def test_no_purchase_is_packed_unannounced_or_costs_vitality(kit):
    t = market(*kit)
    start, rows = t.game, t.moves
    for _, ware in prices.stock(STANDARD, "town"):
        key = ":".join(filter(None, ("buy", ware.make, ware.kind)))
        if ware.type.worn_as and key in rows:
            t.game = start
            t.play(key)
            assert (t.hero.items[-1].place != "worn") == ("Packed" in rows[key].hint), key
            assert t.hero.vitality >= start.hero.vitality, key


def test_the_sell_list_tells_like_things_apart_and_puts_the_one_in_hand_last():
    t = market("sword", "sword", "sword", "sword", "mule").play("mule:1")
    rows = [(key, move.label) for key, move in t.moves.items() if move.section == "Sell"]
    assert rows == [
        ("sell:1", "Sword (on the mule)"),
        ("sell:2", "Sword (in your pack, 1 of 2)"),
        ("sell:4", "Mule"),
        ("sell:0", "Sword (in hand)"),
    ]


def test_a_part_used_ring_does_not_look_like_a_fresh_one():
    t = market()
    t.hero.items = (item("wishes ring"), Item("ring", "wishes", used=2))
    assert [t.moves[key].label for key in ("sell:0", "sell:1")] == [
        "Ring of Wishes",
        "Ring of Wishes (2 uses spent)",
    ]


def test_selling_the_weapon_in_hand_draws_the_spare():
    assert worn(market("sword", "mace").play("sell:0")) == {"mace"}
