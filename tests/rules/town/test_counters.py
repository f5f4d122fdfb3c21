"""The market, inn, healer, temple, trainers, board and storehouse, against the rulebook's prices."""

import pytest

from rules.content.ruleset import STANDARD
from rules.engine.moves import IllegalMove
from rules.engine.stakes import Amounts
from rules.hero.items import Item
from rules.hero.traits import Condition
from rules.town import prices
from tests.rules.standard import ITEMS

BOOK_PRICES = {
    0: "staff club",
    1: "dagger food torch oil waterskin flint-and-steel chalk charcoal",
    2: "sling spear shovel mallet paper",
    3: "axe furs desert-clothes iron-spikes",
    5: "lantern pick rope potion-of-clarity",
    10: "mirror grapple smoke-bomb",
    15: "sword mace warhammer bow light-armour shield",
    25: "mule healing-salve acid holy-water alchemists-fire",
    30: "two-handed-sword two-handed-axe morningstar",
    50: "crossbow heavy-armour masterwork:gauntlets",
    75: "horse",
    125: "masterwork:sword",
}


def test_a_town_market_asks_the_rulebooks_prices(visit):
    moves = visit().play("market").moves
    for price, kinds in BOOK_PRICES.items():
        for kind in kinds.split():
            assert moves[f"buy:{kind}"].price == f"{price} gold", kind


def test_villages_sell_cheap_things_and_only_the_city_sells_silver(visit):
    village, town, city = (visit(where).play("market").moves for where in ("village", "town", "market"))
    assert ("buy:mule" in village, "buy:horse" in village) == (True, False)
    assert ("buy:silver:sword" in town, "buy:silver:sword" in city) == (False, True)


@pytest.mark.parametrize(("class_", "paid"), [("fighter", 7), ("bard", 8)])
def test_a_sword_sells_at_half_price_and_a_little_more_with_trading(visit, class_, paid):
    town = visit(class_=class_, gold=0).play("market")
    assert town.play(f"sell:{town.at('sword')}").hero.gold == paid


def test_buying_and_selling_never_makes_a_profit(visit):
    bard = visit(class_="bard").hero
    for item in [item for _, item in prices.stock(STANDARD, "city")] + [
        Item(k.id) for k in ITEMS.values() if k.price
    ]:
        assert prices.offer(bard, item) < max(1, prices.price(item)), item


def test_gems_and_art_change_hands_at_face_value(visit):
    town = visit(gold=260, items=(Item("art", title="Jade frog", value=21),)).play("market", "buy:gems")
    assert (town.hero.gold, town.hero.gems) == (10, 250)
    hero = town.play("sell:valuables").hero
    assert (hero.gold, hero.gems, hero.items) == (281, 0, ())


def test_the_market_refuses_credit_a_second_mule_and_a_fatal_sale(visit):
    with pytest.raises(IllegalMove, match="need 50 gold and have 25"):
        visit().play("market", "buy:heavy-armour")
    with pytest.raises(IllegalMove, match="One mule"):
        visit(gold=50).play("market", "buy:mule", "buy:mule")
    with pytest.raises(IllegalMove, match="would kill you"):
        visit(items=(Item("shield", place="worn"),), wounds=3).play("market", "sell:0")


def test_a_night_at_the_inn_costs_a_gold_and_a_day_and_restores_a_will(visit):
    hero = visit(strain=2, wounds=1).play("inn").hero
    assert (hero.gold, hero.day, hero.will, hero.vitality) == (24, 1, 2, 2)


def test_three_nights_running_restore_a_vitality_even_on_chores(visit):
    town = visit(gold=0, wounds=2).play("inn", "inn")
    assert town.hero.wounds == 2
    assert (town.play("inn").hero.wounds, town.hero.gold) == (1, 0)


def test_resting_until_healed_takes_the_days_that_it_shows(visit):
    town = visit(wounds=2, strain=1)
    assert town.moves["rest"].stakes.price == Amounts(days=6, gold=6)
    hero = town.play("rest").hero
    assert (hero.day, hero.gold, hero.wounds, hero.strain) == (6, 19, 0, 0)


def test_a_round_buys_one_rumour_every_three_days(visit):
    town = visit()
    known = len(list(town.game.campaign.rumoured))
    assert len(list(town.play("rumour").game.campaign.rumoured)) == known + 1
    assert "rumour" not in town.play("inn", "inn").moves
    assert "rumour" in town.play("inn").legal


def test_trainers_with_nothing_left_to_teach_are_not_on_offer(visit):
    village = visit("village", xp=99).play("trainers")
    while lessons := [key for key, move in village.moves.items() if move.group == "table"]:
        village.play(lessons[0])
    assert "trainers" not in village.play("back").moves


def test_no_round_is_for_sale_once_only_lairs_are_unknown(visit):
    town = visit()
    campaign = town.game.campaign
    campaign.rumoured = campaign.rumoured.plus(site.hex for site in town.game.sites if not site.lair)
    assert "rumour" not in town.moves


def test_the_healer_restores_a_vitality_for_ten_gold_any_number_of_times(visit):
    town = visit(wounds=2).play("healer", "healer")
    assert (town.hero.gold, town.hero.wounds, town.hero.day) == (5, 0, 0)
    assert "healer" not in town.moves


def test_a_blessing_is_a_fate_point_for_100_gold_but_not_in_a_village(visit):
    hero = visit(gold=100).play("blessing").hero
    assert (hero.gold, hero.fate) == (0, 2)
    assert "blessing" not in visit("village", gold=100).moves


def test_the_healer_ends_a_disease_and_the_temple_a_curse(visit):
    town = visit(gold=30, conditions=(Condition("fever"), Condition("cursed")))
    hero = town.play("cure:fever", "cure:cursed").hero
    assert (hero.gold, hero.conditions) == (0, ())


def test_trainers_take_experience_and_teach_each_thing_once(visit):
    town = visit("college", "wizard", xp=20).play(
        "trainers", "train:melee-combat", "drill:staff", "study:scry"
    )
    hero = town.hero
    assert (hero.xp, hero.trained, hero.trained_weapons) == (0, ("melee-combat",), ("staff",))
    assert "scry" in hero.spells
    assert not {"train:melee-combat", "drill:staff", "study:scry", "train:lore", "study:cure"} & set(
        town.moves
    )


def test_a_notice_can_be_taken_once_even_if_it_is_given_up(visit):
    town = visit().play("board")
    notice = next(move for move in town.legal if move.startswith("accept:"))
    (quest,) = town.play(notice).game.jobs
    town.play(f"abandon:{quest.id}", "back", "board")
    assert town.game.jobs == ()
    assert notice not in town.moves


def test_the_storehouse_keeps_goods_and_gold_for_a_successor(visit):
    town = visit(gold=40).play("storehouse", "drop:gold")
    town.hero.xp_earned = 3
    town.play(f"drop:{town.at('sword')}", "back", "retire", "successor:wizard")
    town.play("storehouse", "take:gold", "take:0")
    assert town.hero.gold == 25 + 40
    assert town.hero.find("sword")


@pytest.mark.parametrize(("gold", "left"), [(25, (5, 2)), (100, (60, 0))])
def test_the_full_cure_heals_what_the_hero_can_pay_for_at_the_same_price(visit, gold, left):
    town = visit(base_vitality=6, wounds=4, gold=gold).play("healer:all")
    assert (town.hero.gold, town.hero.wounds) == left


def test_every_service_is_in_some_district_and_crossing_the_city_is_free(visit):
    town, found = visit("gate", wounds=1), set()
    for district in ("market", "temple", "college", "docks", "warrens", "gate"):
        found |= set(town.play(f"district:{district}").moves)
    assert {
        "inn",
        "board",
        "market",
        "healer",
        "blessing",
        "trainers",
        "storehouse",
        "shop",
        "lanes",
    } <= found
    assert "market" not in town.moves
    assert (town.hero.day, town.hero.gold) == (0, 25)


def test_the_street_keeps_to_a_few_buttons(visit):
    groups = [move.group for move in visit(gold=200, wounds=2, strain=2).moves.values()]
    assert groups.count("main") <= 6
    assert groups.count("quick") <= 7
