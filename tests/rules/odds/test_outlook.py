"""The odds on a real game's moves."""

from math import sqrt

import pytest

from rules.combat.aims import Aim
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.questions import DECLINE
from rules.odds import fights, outlook
from rules.play import play
from rules.prompts import ANSWER
from rules.saves import save_game
from tests.rules.odds import by_hand
from tests.rules.standard import band
from tests.rules.table import Table


def chances(table):
    return {move: odds.chance for move, odds in outlook(table.game).moves.items()}


def test_there_is_no_outlook_outside_an_encounter():
    assert outlook(Table().game) is None


def test_there_is_no_outlook_while_a_move_waits_on_a_question():
    table = Table("bard", xp=1, wounds=2).fight("orc").play("attack", 1)
    assert table.asking
    assert outlook(table.game) is None


def test_a_meeting_counts_the_specials_that_open_the_fight():
    table = Table("fighter", "sword", base_vitality=9).meet("gargoyle", "centaur", surprised=True)
    best = max(
        by_hand.win("fighter", ["gargoyle", "centaur"], 9, stance=each) for each in ("attack", "defensive")
    )
    assert chances(table) == {"fight": pytest.approx(best)}


@pytest.mark.parametrize(
    ("class_", "items", "plan", "first_hit"),
    [
        ("fighter", ["sword"], "ambush, then charge", 3 / 4),
        ("bard", ["sword", "bow"], "shoot the bow, then charge", 1 / 2),
        ("bard", ["sword"], "charge", 0),
    ],
)
def test_a_meeting_counts_a_free_opening_attack_and_names_it(class_, items, plan, first_hit):
    """One hit kills the snake, and its bite kills a hero with 1 Vitality."""
    table = Table(class_, *items, wounds=2, xp=1).meet("poisonous-snake")
    # A charge has one more die, and a dead snake takes no free hit.
    best = 7 / 8 if class_ == "fighter" else 3 / 4
    assert chances(table)["fight"] == pytest.approx(first_hit + (1 - first_hit) * best)
    assert outlook(table.game).plan == plan


def test_a_charge_still_to_come_is_counted_and_one_already_dodged_is_not():
    waiting = Table("fighter", "sword").fight("centaur")
    dodged = Table("fighter", "sword").fight("centaur", dice=(6, 6), surprised=True)
    assert chances(waiting)["attack"] == pytest.approx(by_hand.win("fighter", ["centaur"]))
    assert chances(dodged)["attack"] == pytest.approx(240625 / 531441)


def test_only_moves_that_exist_have_odds():
    table = Table("fighter", "sword").fight("orc")
    expected = {"ambush", "attack", "defensive", "charge", "fight-on", "escape"}
    assert set(chances(table)) == expected <= set(table.moves)
    assert "charge" not in chances(table.play("attack", 6, 6))
    assert "escape" not in chances(Table().fight("orc", no_escape=True))


def test_fighting_on_keeps_the_last_stance():
    table = Table("bard", "sword").fight("orc")
    assert chances(table)["fight-on"] == chances(table)["attack"]
    table.play("defensive", 6, 6, 1)
    assert chances(table)["fight-on"] == chances(table)["defensive"] == pytest.approx(2133 / 3125)


def test_wounds_on_both_sides_count():
    table = Table("bard", "sword").fight("orc").play("attack", 6).play("attack", 6).play("attack", 1)
    assert chances(table)["attack"] == pytest.approx(3 / 4)


def test_the_round_counts_against_breath_that_comes_every_other_one():
    table = Table("bard", "sword", wounds=2).fight("lesser-demon").play("attack", 6, 6)
    # Three hits in a row, and one dodge, after round 3. The last hit comes before any more fire.
    assert chances(table)["attack"] == pytest.approx((1 / 3) ** 4)
    assert chances(table.play("attack", 6))["attack"] == pytest.approx((1 / 3) ** 3)


def test_the_target_counts():
    table = Table("fighter", "sword").fight("troll", "goblin").play("target:1")
    assert chances(table)["attack"] == pytest.approx(by_hand.win("fighter", ["goblin", "troll"]))


def test_shut_eyes_trade_the_gaze_for_difficulty():
    table = Table("bard", "sword", wounds=2).fight("gorgon").play("eyes")
    assert chances(table)["attack"] == pytest.approx((1 / 6) ** 3)
    assert "keep your eyes shut" in outlook(table.game).assumes


@pytest.mark.parametrize("edge", [{"called": 0}, {"advantage": "Surprise"}])
def test_a_called_hit_or_an_advantage_is_a_reroll(edge):
    table = Table("bard", "sword").fight("orc")
    assert chances(table)["attack"] == pytest.approx(1 / 2)
    vars(table.game.stack[-1]).update(edge)
    assert chances(table)["attack"] == pytest.approx(459 / 512)


@pytest.mark.parametrize(
    ("spell", "win"), [("prowess", 459 / 512), ("shield", by_hand.win("wizard", ["orc"], vitality=6))]
)
def test_spells_that_are_up_count(spell, win):
    table = Table("wizard", "sword", spells=(spell,)).fight("orc")
    assert chances(table)["attack"] == pytest.approx(1 / 2)
    assert chances(table.play(f"cast:{spell}"))["attack"] == pytest.approx(win)


@pytest.mark.parametrize(
    ("foe", "vitality", "lives"),
    [("orc", 2, 1), ("orc", 1, 0), ("troll", 2, 1 / 2), ("giant-spider", 3, 0), ("manticore", 2, 2 / 3)],
)
def test_an_escape_costs_the_free_hit_and_its_poison(foe, vitality, lives):
    assert chances(Table(base_vitality=vitality).fight(foe))["escape"] == pytest.approx(lives)


def test_looking_at_the_odds_leaves_the_game_as_it_was():
    table = Table("fighter", "vampire sword").fight("manticore", "sanguine-goblin")
    before = save_game(table.game)
    assert "spend nothing" in outlook(table.game).assumes
    assert save_game(table.game) == before


def test_an_estimate_is_labelled(monkeypatch):
    monkeypatch.setattr(fights, "STATE_BUDGET", 3)
    monkeypatch.setattr(fights, "TRIALS", 100)
    fights.forget()
    moves, assumes, *_ = outlook(Table().fight("orc").game)
    assert [move for move, odds in moves.items() if odds.exact] == ["escape"]
    assert "an estimate, within 10%" in assumes


@pytest.mark.parametrize(
    ("class_", "items", "foes", "first"),
    [
        ("fighter", ["sword"], ["troll"], "attack"),
        ("priest", ["silver mace", "heavy-armour", "shield"], ["vampire"], "charge"),
        ("fighter", ["masterwork morningstar", "luck ring"], ["giant-spider", "priest"], "defensive"),
        ("bard", ["vampire sword", "light-armour"], ["sanguine-goblin"], "attack"),
    ],
)
def test_real_fights_are_won_as_often_as_promised(class_, items, foes, first):
    start, games = Table(class_, *items, spells=()).fight(*foes).game, 400
    promised = outlook(start).moves[first].chance
    wins = 0
    for seed in range(games):
        game, move, turn = start, first, 0
        while game.hero.alive and game.hero.fighting:
            turn += 1
            game = play(game, move, dice=Dice(f"{foes}/{seed}/{turn}")).game
            asking = game.rewind and game.rewind.question
            move = f"{ANSWER}:{DECLINE}" if asking else first.replace("charge", "attack")
        wins += game.hero.alive
    assert 0.1 < promised < 0.9
    assert abs(wins / games - promised) < 3 * sqrt(promised * (1 - promised) / games)


def test_the_worst_trio_known_is_exact_for_a_hero_who_heals_and_has_will_to_lose():
    hero = Table("fighter", "vampire sword", base_vitality=12, base_will=12).hero
    assert fights.win_chance(hero, band(["manticore", "banshee", "choleric-goblin"])).exact


def test_an_estimate_is_worked_out_once_for_each_state_of_the_fight(monkeypatch):
    monkeypatch.setattr(fights, "STATE_BUDGET", 3)
    monkeypatch.setattr(fights, "TRIALS", 100)
    fights.forget()
    table = Table().fight("orc")
    first = outlook(table.game).moves["attack"]
    monkeypatch.setattr(fights, "TRIALS", 50)
    assert outlook(table.reload().game).moves["attack"] == first
    table.hero.wounds += 1
    assert (first.trials, outlook(table.game).moves["attack"].trials) == (100, 50)
    fights.forget()


def test_followers_leave_as_soon_as_an_action_beats_their_leader_and_the_odds_count_it():
    aim = next(each for each in STANDARD[Aim].values() if each.kind == "leader")
    table = Table("fighter", "sword", wounds=2).meet("poisonous-snake", "troll", aim=aim)
    at_meeting = chances(table)["fight"]
    table.play("fight")
    after_a_miss = max(chances(table)[stance] for stance in ("attack", "defensive", "charge"))
    assert chances(table)["ambush"] == pytest.approx(3 / 4 + after_a_miss / 4)
    # A meeting keeps to plain attacks where no stance would show a higher percentage.
    assert round(at_meeting, 2) == round(chances(table)["ambush"], 2)
    assert not table.play("ambush", 6, 6).hero.fighting
