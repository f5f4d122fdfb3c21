from dataclasses import replace
from statistics import median

import pytest

from rules.campaign.shop import Keeper, Shop, Week
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice, ScriptedDice
from rules.engine.moves import IllegalMove
from rules.hero.items import Item
from rules.prompts import legal_moves
from rules.town import character, prices
from rules.town.shop import tables
from rules.town.shop.tables import ShopTables
from rules.town.shop.weeks import trade_week
from tests.rules.standard import ITEMS, MAKES

FROG = Item("art", title="Jade frog", value=40, bulk=1)

TABLES = STANDARD.one(ShopTables)


def a_shop(**fields):
    return replace(Shop(0, Keeper("Wat", 0), reckoned=0, custom=26, generation=0, deeds=0), **fields)


class SwordBuyers(ScriptedDice):
    def choice(self, key, options):
        return "sword"


def away(town, days):
    town.play("back")
    town.hero.day += days
    return town.play("shop")


@pytest.fixture
def owner(visit):
    return visit(gold=250).play("shop", "found:0")


def test_the_shop_opens_at_250_gold_with_a_reputation_of_minus_ten(visit, owner):
    assert owner.hero.gold == 0
    assert dict(owner.page.facts)["Reputation"] == "-10: prices at 90%"
    with pytest.raises(IllegalMove, match="need 250 gold and have 249"):
        visit(gold=249).play("shop", "found:0")


def test_six_more_investments_bring_reputation_50_which_sells_at_150_percent(owner):
    owner.hero.gold = 2000
    owner.play(*["invest"] * 6)
    assert owner.hero.gold == 500
    assert dict(owner.page.facts)["Reputation"] == "50: prices at 150%"
    assert "invest" not in owner.moves


def test_there_are_twenty_different_wares_that_markets_also_sell():
    assert len(set(TABLES.wares)) == 20
    assert all(ITEMS[kind].shelf for kind in TABLES.wares)


def test_a_week_is_reckoned_from_each_customers_two_dice():
    # Rolls of 4, 5, 8, 9, 11 and 2 buy 0, 1, 1, 2, 3 and 0 swords: 105 gold at base, and 94 at 90%.
    # The 8 also takes the frog, at 40 x 1.5 x 90%. Commission is a tenth of each, rounded down.
    dice = SwordBuyers([2, 2, 2, 3, 4, 4, 4, 5, 5, 6, 1, 1])
    shop = trade_week(STANDARD, a_shop(loot=(FROG,)), 0, dice)
    assert shop.ledger == (Week(7, sales=4, wares=94, loot=54, restocking=42, commission=9 + 5),)
    assert (shop.till, shop.loot, dice.left) == (92, (), [])


@pytest.mark.parametrize(("charm", "swords", "rate"), [(-1, 1, 5), (0, 2, 10), (1, 2, 15), (2, 3, 20)])
def test_the_sellers_charm_moves_the_roll_and_sets_the_commission(charm, swords, rate):
    (week,) = trade_week(STANDARD, a_shop(stakes=2), charm, SwordBuyers([4, 5] * 9)).ledger
    assert week.wares == 9 * swords * 15
    assert week.commission == week.wares * rate // 100


def weeks_to_pay_back(seed, charm, stakes=1, keeper=True, partners=()):
    shop = a_shop(stakes=stakes, partners=partners, custom=99, **{} if keeper else {"keeper": None})
    while shop.earned < 250 * stakes / (1 + len(partners)):
        shop = trade_week(STANDARD, shop, charm, Dice(str(seed)))
    return shop.reckoned // 7


@pytest.mark.parametrize(
    "terms",
    [
        *({"charm": charm} for charm in (-1, 0, 1, 2)),
        *({"charm": charm, "keeper": False} for charm in (0, 2)),
        *({"charm": 0, "stakes": stakes} for stakes in range(2, 8)),
        {"charm": 0, "partners": ("A", "B", "C", "D")},
    ],
    ids=str,
)
def test_the_median_shop_pays_back_in_8_to_20_weeks(terms):
    assert 8 <= median(weeks_to_pay_back(seed, **terms) for seed in range(41)) <= 20


def test_nine_in_ten_shops_left_as_they_opened_pay_back_in_8_to_20_weeks():
    assert sum(8 <= weeks_to_pay_back(seed, 0) <= 20 for seed in range(200)) >= 180


def test_calling_often_or_seldom_finds_the_same_takings(visit):
    often, seldom = (visit(gold=250).play("shop", "found:0") for _ in range(2))
    for _ in range(14):
        away(often, 5)
    assert away(seldom, 70).shop == often.shop
    assert seldom.shop.till > 0


def test_the_ledger_keeps_eight_weeks_and_its_rows_add_up(owner):
    _, *rows = away(owner, 84).page.ledger
    assert [int(row[0]) for row in rows] == [84, 77, 70, 63, 56, 49, 42, 35]
    for _, yours, _, wares, loot, *costs in (map(int, row) for row in rows):
        assert wares + loot - sum(costs) == yours
    owner.reload()


def test_the_till_is_emptied_once(owner):
    takings = away(owner, 28).shop.till
    assert owner.play("till").hero.gold == takings > 0
    assert "till" not in owner.play("back", "shop").moves


def test_an_idle_heros_shop_stops_earning_after_26_weeks(owner):
    earned = away(owner, 26 * 7).shop.earned
    assert away(owner, 10**6).shop.earned == earned
    owner.play("staff", "staff:hero", "mind", "mind")
    assert owner.shop.earned == earned


def test_each_foe_overcome_brings_one_more_week_of_custom(owner):
    away(owner, 30 * 7)
    owner.hero.foes_beaten += 3
    assert [week.day for week in away(owner, 70).shop.ledger[-4:]] == [182, 217, 224, 231]


def test_loot_put_on_sale_is_sold_while_the_hero_is_away(owner):
    owner.hero.items += (FROG,)
    owner.play(f"shelve:{owner.at('art')}")
    assert FROG not in owner.hero.items
    owner.reload()
    assert sum(week.loot for week in away(owner, 21).shop.ledger) == 54
    assert owner.shop.loot == ()


def test_loot_can_be_taken_back_and_the_shelves_hold_twenty(owner):
    owner.hero.items = (FROG,) * 21
    owner.play(*["shelve:0"] * 20)
    assert owner.moves["shelve:0"].refusal == "The shelves are full."
    assert owner.play("unshelve:0").hero.items == (FROG,) * 2


def test_armour_that_is_keeping_the_hero_alive_cannot_go_on_sale(owner):
    owner.hero.items, owner.hero.wounds = (Item("light-armour", place="worn"),), 3
    assert "kill you" in owner.moves["shelve:0"].refusal


def test_all_loot_fetches_more_than_the_market_pays_even_at_the_worst_terms():
    loot = [
        *(Item(kind) for kind in ITEMS),
        *(Item("sword", make) for make in MAKES),
        *(replace(FROG, value=value) for value in range(1, 80)),
    ]
    for item in (item for item in loot if prices.best_offer(item) > 1 and not item.type.carries):
        assert tables.worth_shelving(item, -10), item
        assert tables.ticket(item, -10) * 0.8 > prices.best_offer(item), item


def test_nothing_that_can_be_bought_resells_at_a_profit_even_at_the_best_terms():
    goods = [item for _, item in prices.stock(STANDARD, "city")] + [
        Item(k.id) for k in ITEMS.values() if k.price
    ]
    for item in goods:
        assert not tables.worth_shelving(item, 50) or tables.ticket(item, 50) < prices.price(item), item


def test_what_a_quarrel_has_made_cheap_cannot_be_put_on_sale(owner):
    shelf = character.quarrel(owner.game).sides[0].sells
    kind = next(k.id for k in ITEMS.values() if k.shelf == shelf and tables.worth_shelving(Item(k.id), -10))
    owner.hero.items = (Item(kind),)
    assert "shelve:0" in [move.id for move in legal_moves(owner.game)]
    owner.game.change_here(done=owner.game.here.done | {"side:0"})
    assert "shelve:0" not in [move.id for move in legal_moves(owner.game)]


def test_a_shop_kept_by_the_hero_trades_only_when_minded_and_pays_no_commission(owner):
    owner.play("staff", "staff:hero")
    assert away(owner, 24).shop.ledger == ()
    (week,) = owner.play("mind").shop.ledger
    assert (owner.hero.day, week.day, week.commission) == (31, 28, 0)
    assert week.wares > 0


def test_a_new_character_or_a_hireling_keeps_shop_for_a_fee(owner):
    owner.hero.gold = 40
    assert owner.play("staff", "staff:new:bard").shop.keeper.charm == 2
    assert owner.play("staff", "staff:hire:winning").shop.keeper.charm == 1
    assert owner.hero.gold == 0
    assert owner.shop.keeper.name in owner.people


def test_a_successor_inherits_the_shop_and_can_employ_the_retired_founder(owner):
    till = away(owner, 14).shop.till
    owner.hero.xp_earned = 3
    owner.play("back", "retire", "successor:wizard")
    assert "Your shop" in dict(owner.page.facts)
    owner.play("shop", "till", "staff", "staff:retired:0")
    assert owner.hero.gold == 25 + till
    assert owner.shop.keeper == Keeper("Ada", 1)
    assert owner.shop.custom == 24


def test_the_dead_are_not_offered_work(owner):
    owner.hero.xp_earned = 3
    owner.play("back", "retire", "successor:bard")
    campaign = owner.game.campaign
    campaign.forebears = (replace(campaign.forebears[0], end="dead"),)
    assert "staff:retired:0" not in owner.play("shop", "staff").moves


def test_a_cooperative_of_five_pays_and_takes_equal_shares(visit):
    town = visit(gold=100).play("shop", "found:4", "invest")
    assert (town.hero.gold, town.shop.stakes) == (0, 2)
    # Nine swords at 100%, less 54 to restock and 13 commission, leave 68 among five. The frog is not shared.
    (week,) = trade_week(STANDARD, replace(town.shop, loot=(FROG,)), 0, SwordBuyers([3, 4] * 9)).ledger
    assert week.yours == 14 + 60 - 6


def test_partners_take_turns_at_the_counter_while_the_hero_is_away(visit):
    town = visit(gold=125).play("shop", "found:1", "staff", "staff:hero")
    assert [week.commission for week in away(town, 14).shop.ledger] == [0, 0]


def test_taking_partners_returns_no_more_than_their_shares(owner):
    owner.play(*["partner"] * 4)
    assert 250 - 50 - 4 < owner.hero.gold <= 250 - 50
    assert "partner" not in owner.moves


def test_a_campaign_has_one_shop(visit, owner):
    elsewhere = visit("village", gold=999)
    elsewhere.game.campaign.shop = owner.shop
    assert "shop" not in elsewhere.moves


def test_no_sequence_of_shop_moves_makes_gold_without_time_passing(visit):
    for seed in range(3):
        town, dice = visit(gold=600).play("shop"), Dice(str(seed))
        for step in range(150):
            moves = [m for m in town.legal if m != "mind" and (m != "back" or len(town.game.stack) > 1)]
            assert town.play(dice.choice(str(step), moves)).hero.gold <= 600
        town.reload()
