"""What a button says a move could take is the most that it ever takes."""

from random import Random

import pytest

from rules.campaign import today
from rules.campaign.forecast import forecast
from rules.campaign.hexset import NOWHERE
from rules.engine.dice import Dice
from rules.engine.questions import DECLINE
from rules.engine.stakes import Amounts, Trouble, Worst
from rules.hero.traits import Condition
from rules.play import play
from rules.prompts import ANSWER, legal_moves
from rules.travel import journey
from rules.travel.points.reserve import foul_weather
from tests.rules.table import Table
from tests.rules.travel.country import FOOD, HEXES, START, Country

TERRAINS = ("plains", "forest", "hills", "mountains", "swamp", "desert", "tundra", "water")
KIT = ("food", "food", "horse", "mule", "furs", "waterskin", "torch", "luck ring")
AILMENTS = {
    "days": ("sallow-sickness", "footsore", "hungry"),
    "points": ("sallow-sickness", "footsore", "exhausted", "unfed", "ague"),
    "watches": ("sallow-sickness", "famished", "footsore"),
}
LOST = Trouble("lost")


class Loaded(Dice):
    """Half of the dice show a 1, so that bad days are common."""

    def face(self, key):
        return super().face(key) if self.below(f"{key}?", 2) else 1


def keeps_its_word(game, move, seed):
    """Plays it, and returns the game that follows."""
    worst, before = move.worst, game.hero.copy()
    after = play(game, move.id, dice=Loaded(seed)).game
    while after.rewind and after.rewind.question:
        after = play(after, f"{ANSWER}:{DECLINE}", dice=Loaded(seed)).game
    hero, case = after.hero, (seed, move.id, move.hint)
    assert hero.alive or move.perilous, case
    assert hero.day - before.day <= worst.days or worst.fatal, case
    assert hero.wounds - before.wounds <= worst.vitality or not hero.alive, case
    assert before.will - hero.will <= worst.will, case
    return after


def battered(chance):
    vitality = chance.randint(2, 7)
    wounds, strain = chance.randrange(vitality), chance.randint(0, 4)
    return {"base_vitality": vitality, "wounds": wounds, "base_will": 4, "strain": strain}


@pytest.mark.parametrize("travel", AILMENTS)
def test_no_move_in_the_wilds_takes_more_than_it_said(travel):
    warned = hurt = 0
    for seed in range(60):
        chance = Random(f"{travel} {seed}")
        kit = chance.sample(KIT, chance.randint(0, 4))
        t = Country(travel, "", *kit, new=True, road=seed % 5 == 0, day=9, **battered(chance))
        game = t.game
        game.world.terrain.update({spot: chance.choice(TERRAINS) for spot in HEXES})
        game.campaign.secret = str(seed)
        today.change(game, vigil=seed % 3 == 0)
        ailments = chance.sample(AILMENTS[travel], chance.randint(0, 2))
        game.hero.conditions = tuple(Condition(kind, t.hero.day - chance.randrange(5)) for kind in ailments)
        for turn in range(8):
            moves = [move for move in legal_moves(game) if move.forecast]
            assert all(move.worst == forecast(game, move.act) for move in moves if turn % 4 == 0)
            (move,) = chance.choices(moves, [20 if move.id == "force" else 1 for move in moves])
            start, wounds, warned = game.campaign.hex, game.hero.wounds, warned + move.perilous
            game = keeps_its_word(game, move, f"{seed}/{turn}")
            hurt += game.hero.wounds > wounds
            if not game.hero.alive:
                break
            game.stack.clear()
            if move.role == "step" and game.campaign.hex not in (move.target, start):
                assert LOST in move.stakes.dangers
    assert warned > 10 and hurt > 10


def test_no_move_in_a_dungeon_takes_more_than_it_said():
    trapped = 0
    for seed in range(120):
        chance = Random(seed)
        t = Table("priest", "torch", **battered(chance))
        site = chance.choice([site for site in t.game.sites if site.kind == "dungeon" and not site.lair])
        game = t.stand_at(site.hex).play("enter").game
        for turn in range(12):
            moves = [move for move in legal_moves(game) if move.forecast and move.group != "exit"]
            if not moves:
                break
            sprung = game.delve.untrapped
            game = keeps_its_word(game, chance.choice(moves), f"{seed}/{turn}")
            if not game.hero.alive or game.hero.fighting:
                break
            trapped += game.delve.untrapped != sprung
            del game.stack[1:]
            game.mark(beaten=game.campaign.room)
    assert trapped > 10


@pytest.mark.usefixtures("plain_tables")
class TestKnownCases:
    def test_the_worst_row_is_the_worst_for_this_hero(self):
        # In the desert with no water, the 2 Will row costs 3. A road and a meal each save 1.
        assert Country("days", "desert").ahead.worst == Worst(will=3, days=1)
        assert Country("days", "desert", "food", road=True).ahead.worst == Worst(will=1, days=1)

    def test_a_footsore_hero_who_scouted_that_morning_has_yet_to_pay_for_the_first_steps(self):
        t = Country("points", "", *FOOD, wounds=2, strain=2)
        t.hero.conditions = (Condition("footsore", t.hero.day),)
        # 1 Will for the feet, and 2 for the day less 1 for breakfast, from a hero who has only 1.
        assert t.play("scout").ahead.worst == Worst(vitality=1, will=1, fatal=True)

    def test_camping_on_the_way_can_take_two_nights(self):
        # With a watch kept and the mule untended, tomorrow has 2 points for a mountain that costs 3.
        t = Country("points", "forest forest mountains", *FOOD, "mule", base_will=9).play("vigil").stroll(2)
        assert t.ahead.worst.days == 2
        assert t.go(1, 6, 6, 1, 6, 6, 6).progress == (3, 2)

    def test_a_forecast_does_not_give_away_tomorrows_weather(self):
        worsts = {}
        for day in range(1, 60):
            t = Country("points", "mountains", *FOOD)
            t.hero.day = day
            today.change(t.game, spent=40, vigil=True)
            if not foul_weather(t.game):
                worsts[foul_weather(t.game, 1)] = t.ahead.worst
        assert worsts[True] == worsts[False]
        assert worsts[True].days == 2

    def test_a_step_into_tomorrow_can_lose_the_way_though_today_has_been_steered(self):
        t = Country("points", "", *FOOD, new=True)
        assert LOST in t.ahead.stakes.dangers
        assert LOST not in t.stroll(1).ahead.stakes.dangers
        assert LOST in t.stroll(3).ahead.stakes.dangers
        assert "lost.the-way" in t.go(6, 1, 6, 6).codes

    @pytest.mark.parametrize("desert", [START + 1, START + 100])
    def test_the_harder_of_the_hex_meant_and_the_hex_strayed_into_is_counted(self, desert):
        t = Country("points", "", *FOOD, new=True)
        assert t.ahead.worst.will == 1
        t.game.world.terrain[desert] = "desert"
        assert t.ahead.worst.will == 2

    @pytest.mark.parametrize(
        ("travel", "price"),
        [("days", Amounts(days=3)), ("points", Amounts(points=4)), ("watches", Amounts(km=40))],
    )
    def test_a_journey_is_priced_for_the_whole_way(self, travel, price):
        t = Country(travel, "plains forest", *FOOD, town=3, road=True)
        assert t.moves[f"journey:{START + 3}"].stakes.price == price

    def test_a_journey_does_not_give_away_unseen_ground(self):
        def hint(strip):
            t = Country("points", strip, *FOOD)
            t.game.campaign.seen, t.game.campaign.heading = NOWHERE.plus([START, START + 1]), START + 3
            return t.moves[f"journey:{START + 3}"].hint

        assert hint("plains mountains desert") == hint("plains plains plains")

    def test_each_kind_of_step_is_forecast_once_in_a_prompt(self, monkeypatch):
        runs = []
        monkeypatch.setattr(journey, "forecast", lambda game, act: runs.append(act) or Worst())
        t = Country("points", "forest", *FOOD, town=3)
        hints = [move.hint for move in t.moves.values() if move.role in ("step", "journey")]
        assert (len(hints), len(runs)) == (8, 2)
