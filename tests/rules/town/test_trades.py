import pytest

from rules.campaign import calendar, fog
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.moves import IllegalMove
from rules.engine.referee import Referee
from rules.hero import magic, pools
from rules.hero.traits import Condition
from rules.town.trades.pedlars import feasting
from rules.town.trades.traders import Trade
from tests.rules.standard import SPELLS
from tests.rules.table import Table

KNOWS_HATTIE = frozenset({"met-hattie"})
BAD_BLOOD = {"bad_blood": True}


@pytest.fixture
def call_on(visit):
    """In the city, where every trade is found, during a feast."""

    def call(trade, gold=1000, **changes):
        town = visit("warrens", gold=gold, codewords=KNOWS_HATTIE, **changes)
        while not feasting(town.game):
            town.hero.day += 1
        return town.play("lanes", f"trade:{trade}")

    return call


def dice_for(hero, ability):
    pool = pools.pool_for(hero, pools.Test(ability, 4))
    return 1 + len(pool.sources), pool.needed


@pytest.mark.parametrize("trade", STANDARD[Trade])
def test_each_trader_joins_the_journal_and_survives_a_save(call_on, trade):
    town = call_on(trade, rules=BAD_BLOOD)
    assert town.people == [town.page.title]
    assert any(move.group == "table" for move in town.moves.values())
    town.reload()


def test_the_back_streets_follow_the_house_rules_and_are_not_in_villages(visit):
    assert "lanes" not in visit(rules={"trades": False}).moves
    assert "lanes" not in visit("village").moves
    assert "trade:absolver" not in visit().play("lanes").moves
    only = visit(rules={"trades": False, **BAD_BLOOD}, gold=999).play("lanes")
    assert [move for move in only.moves if move.startswith("trade:")] == ["trade:absolver"]


def test_the_red_eye_costs_500_and_works_once_a_day_for_a_fighter(call_on):
    town = call_on("surgeon").play("red-eye")
    hero, ref = town.hero, Referee(Dice(""))
    assert hero.gold == 500
    assert "red-eye" not in town.legal
    magic.cast(ref, hero, next(magic.castings(hero, [SPELLS["invisibility"]])))
    assert not list(magic.castings(hero, SPELLS.values()))
    hero.day += 1
    assert list(magic.castings(hero, SPELLS.values()))


@pytest.mark.parametrize("move", ["lanes", "stroll"])
def test_hattie_approaches_only_a_hero_who_holds_her_price(visit, move):
    assert visit(gold=250).play(move).page.title == "Mad Hattie"
    assert visit(gold=249).play(move).page.title != "Mad Hattie"


def test_hattie_keeps_away_when_the_trades_are_off(visit):
    assert visit(gold=250, rules={"trades": False}).play("stroll").page.title != "Mad Hattie"


def test_paying_hattie_once_keeps_her_off(visit):
    town = visit(gold=600).play("lanes", "choice:0", "back", "lanes")
    assert (town.hero.gold, town.page.title, town.people) == (350, "The back streets", ["Hattie"])
    assert not town.hero.suffers("grave-cold")


def test_refusing_hattie_brings_a_curse_that_only_she_lifts_for_300(visit):
    town = visit(gold=300).play("lanes", "choice:1", "back")
    calendar.pass_days(Referee(Dice("")), town.game, 500)
    assert (town.hero.max_will, dice_for(town.hero, "resist-magic")) == (2, (1, 5))
    with pytest.raises(IllegalMove, match="Hattie's work"):
        town.play("cure:grave-cold")
    town.play("lanes", "trade:hattie", "cure:grave-cold")
    assert (town.hero.gold, town.hero.max_will, town.hero.conditions) == (0, 3, ())


def test_dispel_negates_hatties_curse_as_it_is_cast(visit):
    assert "choice:2" not in visit(gold=300).play("lanes").moves
    town = visit(gold=300, spells=("dispel",)).play("lanes", "choice:2", "back", "lanes")
    assert (town.hero.gold, town.hero.will, town.hero.conditions) == (300, 2, ())
    assert town.page.title == "The back streets"


def test_a_temple_lifts_hatties_curse_once_the_trades_are_off(visit):
    town = visit(rules={"trades": False}, conditions=(Condition("grave-cold"),))
    assert town.play("cure:grave-cold").hero.conditions == ()


def test_dr_brain_takes_600_gold_and_a_point_of_vitality_once(call_on):
    town = call_on("brain", gold=1200).play("fillet")
    assert (town.hero.gold, town.hero.max_vitality, dice_for(town.hero, "melee-combat")) == (600, 2, (3, 4))
    assert "fillet" not in town.legal


def test_dr_brain_will_not_kill_a_patient(call_on):
    assert "fillet" not in call_on("brain", wounds=2).legal


def kill_an_orc(town):
    town.play("rule-fight", foes=["orc"]).play("fight")
    while town.hero.fighting:
        town.play("attack", faces=[6] * 9)
    return town


def test_killing_counts_as_bad_blood_only_under_the_house_rule(visit):
    town = kill_an_orc(visit(rules=BAD_BLOOD))
    assert town.hero.bad_blood == town.hero.xp_earned > 0
    assert kill_an_orc(visit()).hero.bad_blood == 0


def test_a_foe_that_runs_leaves_no_bad_blood(visit):
    coward = {"id": "c", "name": "Coward", "types": ["humanoid"], "difficulty": 3, "vitality": 2}
    town = visit(rules=BAD_BLOOD).play("rule-fight", made=[{**coward, "experience": 2, "morale": 2}])
    town.play("fight").play("attack", faces=[6] * 9)
    assert (town.hero.xp_earned, town.hero.bad_blood) == (2, 0)


def test_fifty_points_hinder_until_they_are_paid_off_at_a_gold_each(visit):
    assert not kill_an_orc(visit(rules=BAD_BLOOD, bad_blood=48.5)).hero.conditions
    town = kill_an_orc(visit(rules=BAD_BLOOD, bad_blood=49.0, gold=60))
    assert dice_for(town.hero, "lore") == (1, 5)
    town.game.stack.clear()
    town.play("lanes", "trade:absolver", "absolve:some")
    assert (town.hero.gold, town.hero.bad_blood, town.hero.conditions) == (50, 40, ())
    assert (town.play("absolve:all").hero.gold, town.hero.bad_blood) == (10, 0)


@pytest.mark.parametrize(("points", "needed"), [(98.0, 5), (99.0, 6), (10.0**8, 6)])
def test_each_fifty_points_of_bad_blood_is_another_hindrance(visit, points, needed):
    assert dice_for(kill_an_orc(visit(rules=BAD_BLOOD, bad_blood=points)).hero, "lore") == (1, needed)


def test_paying_off_some_bad_blood_lifts_one_hindrance_of_three(call_on):
    town = call_on("absolver", rules=BAD_BLOOD, bad_blood=155.0, conditions=(Condition("bad-blood"),))
    assert dice_for(town.hero, "melee-combat") == (1, 6)
    assert dice_for(town.play("absolve:some").hero, "melee-combat") == (1, 5)


def test_switching_bad_blood_off_lifts_its_hindrance(visit):
    town = visit(rules=BAD_BLOOD, bad_blood=70.0, conditions=(Condition("bad-blood"),))
    assert town.play("house-rules", bad_blood=False).hero.conditions == ()


@pytest.mark.parametrize(
    ("changes", "price"),
    [
        ({}, 10),
        ({"class_": "trickster"}, 9),
        ({"class_": "bard"}, 8),
        ({"conditions": (Condition("fever"),)}, 12),
    ],
)
def test_a_feast_day_rumour_costs_ten_gold_give_or_take_charm(call_on, changes, price):
    town = call_on("revels", **changes)
    news = fog.unheard_of(town.game)
    town.play("gossip")
    assert town.hero.gold == 1000 - price
    assert sum(fog.knows(town.game, site.hex) for site in news) == 1


def test_a_town_feasts_one_week_in_four(visit):
    assert sum("trade:revels" in visit(day=day).play("lanes").moves for day in range(28)) == 7


def test_a_book_costs_50_or_up_to_25_more_to_order_and_helps_while_owned(call_on):
    town = call_on("bookseller")
    books = {move.price for key, move in town.moves.items() if key.startswith("buy:book-of")}
    assert {"50 gold"} < books <= {f"{price} gold" for price in range(50, 76)}
    assert dice_for(town.play("buy:book-of-lore").hero, "lore") == (2, 4)
    assert dice_for(town.play(f"drop:{town.at('book-of-lore')}").hero, "lore") == (1, 4)


def test_the_tutor_teaches_a_skill_for_250_gold_and_a_week(call_on):
    town = call_on("tutor")
    day = town.hero.day
    hero = town.play("tutor:sneaking").hero
    assert (hero.gold, hero.xp, hero.day - day, hero.trained) == (750, 3, 7, ("sneaking",))
    assert not {"tutor:sneaking", "tutor:climbing", "tutor:wizard-magic"} & set(town.moves)


def test_dwarven_ale_helps_attacks_and_spoils_dodging_through_the_day_of_the_next_fight(call_on):
    town = call_on("brewer", class_="bard", gold=25).play("buy:dwarven-ale", "drink")
    assert (town.hero.gold, town.hero.find("dwarven-ale")) == (0, None)
    assert (dice_for(town.hero, "melee-combat"), dice_for(town.hero, "dodging")) == ((2, 4), (1, 5))
    assert len(town.play("back", "back", "inn").hero.conditions) == 2
    t = Table("bard", conditions=town.hero.conditions, day=town.hero.day + 5, gold=25)
    assert len(t.fight("goblin").finish_fight().reload().hero.conditions) == 2
    t.hero.strain = 1
    assert t.play("inn").hero.conditions == ()


@pytest.mark.parametrize(
    ("dream", "came_true"),
    [
        ("vitality", lambda hero: hero.max_vitality == 4),
        ("will", lambda hero: hero.max_will == 4),
        ("experience", lambda hero: hero.xp == 3 + 12),
        ("watchfulness", lambda hero: pools.pool_for(hero, pools.Test("perception", 6)).chance == 1),
        ("charm", lambda hero: dice_for(hero, "persuasion") == (2, 4)),
    ],
)
def test_lovelie_grants_one_dream_to_a_life(call_on, dream, came_true):
    town = call_on("lovelie")
    assert not came_true(town.hero)
    assert came_true(town.play(f"dream:{dream}").hero)
    assert town.hero.gold == 500
    assert not [move for move in town.legal if move.startswith("dream:")]


@pytest.mark.parametrize("trade", STANDARD[Trade])
def test_no_trade_gives_gold_food_or_experience_without_end(call_on, trade):
    town, dice = call_on(trade, gold=10**5, rules=BAD_BLOOD, bad_blood=200.0), Dice(trade)
    for step in range(60):
        deals = [move.id for move in town.moves.values() if move.group == "table" and not move.refusal]
        if not deals:
            break
        gold = town.hero.gold
        assert town.play(dice.choice(str(step), deals)).hero.gold < gold
    assert town.hero.xp_earned <= 12
    assert sum(item.kind == "food" for item in town.hero.items) == 3
