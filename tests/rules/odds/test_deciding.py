"""Wounds, rounds, aims and actions in the odds, against a separate calculation and against real fights."""

from functools import cache
from itertools import product
from math import sqrt
from statistics import fmean, stdev

import pytest

from rules.combat.aims import Aim
from rules.content.ruleset import STANDARD
from rules.encounters.props import Prop
from rules.engine.dice import Dice
from rules.odds import outlook
from rules.play import play
from rules.saves import save_game
from tests.rules.odds import by_hand
from tests.rules.table import Table

AIMS, PROPS = STANDARD[Aim], STANDARD[Prop]


def against_orcs(life, orcs, stance="attack", aim="", first=None):
    """The win, wounds and rounds of a Bard against orcs with this much Vitality, by plain recursion."""

    @cache
    def expect(life, orcs, number, progress):
        if life <= 0 or not any(orcs):
            return life > 0, max(life, 0), 0
        if number > 150:
            return 0, 0, 0
        now = first if first and number == 1 else stance
        living = [at for at, left in enumerate(orcs) if left]
        passes = 0.75 if now == "defensive" else 0.5
        total = [0, 0, 1]
        # The coin is the Fate roll of a defensive blow, or the Strength test at the lever.
        for coin, *tests in product((True, False), repeat=len(living) + 1):
            chance = 0.5 * passes ** sum(tests) * (1 - passes) ** tests.count(False)
            left, done = list(orcs), progress + (now == "task" and coin)
            left[living[0]] -= tests[0] and (now == "attack" or (now == "defensive" and coin))
            if aim == "purse" and number == 3:
                left[-1] = 0
            if (aim == "drovers" and number == 3) or (aim == "paymaster" and not left[0]) or done == 3:
                left = [0]
            after = expect(life - tests.count(False), tuple(left), number + 1, done)
            total = [so_far + chance * each for so_far, each in zip(total, after, strict=True)]
        return total

    won, left, rounds = expect(life, tuple(orcs), 1, 0)
    return won, life - left, rounds


def best(life, orcs):
    return max(against_orcs(life, orcs, stance)[0] for stance in ("attack", "defensive"))


@pytest.mark.parametrize(
    ("aim", "stance"),
    [*product(["", "purse", "drovers", "paymaster"], ["attack", "defensive"]), ("portcullis", "task")],
)
def test_wins_wounds_and_rounds_match_a_separate_calculation(aim, stance):
    odds = outlook(Table("bard", base_vitality=5).fight("orc", "orc", aim=AIMS.get(aim)).game).moves[stance]
    assert (odds.chance, odds.wounds, odds.rounds) == pytest.approx(against_orcs(5, (3, 3), stance, aim))


def test_each_action_shows_the_odds_that_it_leads_to():
    t = Table("bard", "alchemists-fire", "potion-of-healing", spells=("bolt",), base_vitality=5)
    t.fight("orc", "orc", prop=PROPS["brazier"]).play("attack", 1, 6)
    before, moves = save_game(t.game), outlook(t.game).moves

    def after(life, orcs):
        """The round after an action is a plain attack."""
        return max(against_orcs(life, orcs, each, first="attack")[0] for each in ("attack", "defensive"))

    assert moves["cast:bolt"].chance == pytest.approx(after(4, (2, 3)))
    assert moves["flask:alchemists-fire"].chance == pytest.approx(after(4, (2, 3)))
    assert moves["use:potion-of-healing"].chance == pytest.approx(after(5, (3, 3)))
    assert moves["prop"].chance == pytest.approx((after(4, (2, 2)) + after(3, (3, 3))) / 2)
    assert save_game(t.game) == before
    assert outlook(t.play("cast:bolt").game).moves["attack"].chance == pytest.approx(after(4, (2, 3)))


def test_an_opening_shot_counts_its_hit_and_its_miss():
    odds = outlook(Table("bard", "bow", spells=()).fight("orc").game).moves["shoot:0"]
    assert odds.chance == pytest.approx((best(3, [2]) + best(3, [3])) / 2)


def test_a_meeting_counts_an_aura():
    odds = outlook(
        Table("fighter", "sword", base_will=1, base_vitality=12).meet("dragon", surprised=True).game
    ).moves["fight"]
    assert odds.chance == pytest.approx(by_hand.win("fighter", ["dragon"], 12, 1))


@pytest.mark.parametrize(
    ("foes", "aim", "opening", "stance"),
    [(["troll", "goblin"], "purse", [], "attack"), (["champion", "orc"], "portcullis", ["prop"], "task")],
)
def test_real_fights_go_as_promised(foes, aim, opening, stance):
    start = Table("fighter", "sword", base_vitality=4).fight(*foes, aim=AIMS[aim], prop=PROPS["doorway"]).game
    promised, seen = outlook(start).moves[(*opening, stance)[0]], []
    for seed in range(250):
        game, moves = start, []
        while game.hero.alive and game.hero.fighting:
            moves.append((*opening[len(moves) :], stance)[0])
            game = play(game, moves[-1], dice=Dice(f"{seed}/{len(moves)}")).game
        seen.append((game.hero.alive, min(4, game.hero.wounds), len(moves)))
    expected = [promised.chance] if opening else [promised.chance, promised.wounds, promised.rounds]
    assert 0.1 < promised.chance < 0.9
    for figure, results in zip(expected, zip(*seen, strict=True), strict=False):
        assert abs(fmean(results) - figure) < 3 * stdev(results) / sqrt(len(results))
