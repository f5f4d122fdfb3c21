"""How meetings begin, and the ways round them."""

from dataclasses import dataclass, field
from typing import get_args

import pytest

from rules.combat.aims import Aim
from rules.combat.monsters import band
from rules.content.ruleset import STANDARD
from rules.encounters.props import Prop
from rules.encounters.start import meet
from rules.encounters.terms import Terms
from rules.encounters.wanderers import Wandering
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.world.plan import Theme
from tests.rules.table import Table, with_module

AIMS, PROPS = STANDARD[Aim], STANDARD[Prop]


@dataclass
class Listener:
    """Stands under an encounter for whatever began it."""

    heard: list = field(default_factory=list)
    kind, calm = "listener", True

    def hear(self, ref, game, verdict):
        self.heard.append(verdict)
        game.pop()

    def collect_dues(self, ref, game):
        pass

    def copy(self):
        return self


def listening(t):
    t.game.stack.append(listener := Listener())
    return listener.heard


def in_the_wilds(t, nth=0):
    world = t.game.world
    return t.stand_at([spot for spot in world.terrain if not world.site_at.get(spot)][nth])


def start(t, *foes, **terms):
    meet(Referee(Dice("meeting")), t.game, band(foes, STANDARD), Terms("A meeting", **terms))
    return t


@pytest.mark.parametrize(
    ("vitality", "terms", "gives_way"), [(9, {}, False), (10, {}, True), (10, {"steadfast": True}, False)]
)
def test_foes_give_way_at_five_vitality_for_each_xp_and_earn_nothing(vitality, terms, gives_way):
    t = Table(base_vitality=vitality, wounds=5)
    heard = listening(t)
    start(t, "orc", "orc", treasure=2, **terms)
    assert [(verdict.end, verdict.how) for verdict in heard] == [("won", "scattered")] * gives_way
    assert (not t.game.stack, t.hero.xp, t.hero.foes_beaten) == (gives_way, 0, 0)


def test_a_place_gives_its_own_aims_and_props_and_the_same_on_a_return():
    found = set()
    for nth in range(0, 120, 3):
        t = in_the_wilds(Table(), nth)
        first = start(t, "orc", "goblin", guarding=True).game.stack.pop().terms
        t.hero.day += 3
        assert start(t, "orc", "goblin", guarding=True).game.stack.pop().terms == first
        assert all(t.game.terrain in each.where for each in (first.aim, first.prop) if each)
        assert start(t, "orc", "goblin", guarding=True, wanted=True).game.stack.pop().terms.aim is None
        found |= {first.aim, first.prop}
    assert len(found) > 6


def test_every_terrain_and_theme_has_an_aim_and_a_prop_and_no_other_place_is_named():
    places = {*STANDARD.one(Wandering).wilds, *get_args(Theme)}
    for catalogue in (AIMS, PROPS):
        assert {place for each in catalogue.values() for place in each.where} == places


def test_getting_round_takes_a_success_for_each_three_xp_and_the_button_has_the_whole_chance():
    t = Table("wizard", spells=("invisibility",)).meet("troll", "orc", "orc", "orc", blocking=True)
    assert t.moves["sneak"].chance == pytest.approx((1 / 6) ** 3)
    assert "3 Will" in t.moves["sneak"].hint
    start = t.game
    assert t.play("sneak", 6, 6, 5).scene == "fight"
    t.game = start
    assert (t.play("sneak", 6, 6, 6).scene, t.hero.xp) == ("town", 7)


def test_invisibility_is_paid_for_each_failure_and_a_wanderer_leaves_no_xp_or_treasure():
    t = Table("wizard", spells=("invisibility",), base_will=5).meet("greater-demon", treasure=4)
    t.play("sneak", 1)
    for _ in range(4):
        t.take("cast:invisibility", 1)
    t.take("cast:invisibility")
    assert (t.scene, t.hero.will, t.hero.xp) == ("town", 0, 0)


@pytest.mark.parametrize("terms", [{"guarding": True}, {"blocking": True}])
def test_an_unyielding_foe_in_the_way_has_to_be_fought(terms):
    t = Table("wizard", spells=("invisibility",)).meet("greater-demon", **terms)
    assert not [move for move in t.moves.values() if move.role in ("avoid", "bribe")]
    assert (t.play("sneak", 1).take("cast:invisibility").scene, t.hero.xp) == ("fight", 0)
    assert Table().meet("greater-demon", exposed=True, **terms).moves["sneak"].role == "avoid"


@pytest.mark.parametrize("blocking", [False, True])
def test_slipping_past_is_no_deed_and_so_brings_a_shop_no_custom(blocking):
    t = Table("bard")
    for _ in range(10):
        t.meet("orc", blocking=blocking).play("sneak", 6)
    assert (t.hero.foes_beaten, t.hero.xp) == (0, 10 * blocking)


def test_a_bounty_is_killed_or_taken():
    t = Table("bard").meet("orc", guarding=True, wanted=True)
    assert set(t.moves) == {"fight", "talk", "withdraw"}
    assert (t.play("talk", 1, 6).hero.xp, t.hero.foes_beaten) == (1, 1)


def test_a_verdict_tells_who_is_left_and_how_much_noise_was_made():
    t = Table("bard", base_vitality=9)
    heard = listening(t)
    t.meet("orc").play("sneak", 6)
    assert [(each.how, len(each.survivors), each.noise) for each in heard] == [("sneaked", 1, 0)]
    heard = listening(t)
    t.meet("orc").play("sneak", 1).play("attack", 1).play("escape")
    assert [(each.end, each.rounds, each.blundered, each.noise) for each in heard] == [("fled", 1, True, 2)]


def test_a_runner_gets_away_with_the_loot_and_the_news():
    t = Table("bard")
    heard = listening(t)
    t.fight("orc", "goblin", aim=AIMS["purse"], treasure=2)
    for _ in range(3):
        t.play("attack", 6, 6)
    assert (t.scene, t.hero.xp, [each.runner for each in heard]) == ("town", 1, [True])


def test_a_runner_who_is_stopped_leaves_the_loot():
    t = Table("bard").fight("orc", "poisonous-snake", aim=AIMS["purse"], treasure=4).play("target:1")
    assert (t.reload().finish_fight().scene, t.hero.xp) == ("treasure", 2)


@pytest.mark.parametrize(
    ("aim", "foes", "move", "rounds", "xp"),
    [
        ("drovers", ["knight"], "defensive", 3, 0),
        ("portcullis", ["knight", "orc"], "task", 3, 0),
        ("paymaster", ["orc", "knight"], "attack", 3, 1),
    ],
)
def test_an_aim_ends_a_fight_early_and_those_who_leave_earn_nothing(aim, foes, move, rounds, xp):
    t = Table("bard").fight(*foes, aim=AIMS[aim])
    for _ in range(rounds):
        assert t.reload().scene == "fight"
        t.lucky(move)
    assert (t.scene, t.hero.xp) == ("town", xp)


@pytest.mark.parametrize(
    ("prop", "die", "foes", "wounds"),
    [("brazier", 6, [2, 2], 0), ("brazier", 1, [3, 4], 1), ("chandelier", 6, [1, 4], 0)],
)
def test_a_prop_is_used_once_whatever_comes_of_it(prop, die, foes, wounds):
    t = Table("priest", spells=()).fight("orc", "mummy", prop=PROPS[prop]).play("prop", die)
    assert (t.foes, t.hero.wounds) == (foes, wounds)
    assert "prop" not in t.reload().lucky("attack").moves


def test_experience_buys_one_die_a_test():
    t = Table("bard", xp=5).fight("orc").play("attack", 1).take("xp", 1)
    assert (t.hero.xp, t.hero.wounds, t.offers) == (4, 1, [])


def test_an_action_rules_out_defending_in_the_next_round_but_an_opening_action_does_not():
    t = Table("wizard", spells=("bolt",)).fight("knight").play("cast:bolt").play("defensive", 6, 6, 1)
    assert "defensive" not in t.play("cast:bolt").moves
    assert "defensive" in t.play("attack", 6).moves


def test_the_hardest_hitter_strikes_a_hero_who_runs():
    assert Table("bard").fight("goblin", "troll").play("escape", 1).hero.wounds == 2


def test_an_aura_strikes_with_no_fight_but_is_warned_of_and_can_be_kept_out_of():
    t = Table("fighter", "sword").meet("dragon")
    assert (t.play("run", 1, 6, 6).scene, t.hero.will) == ("town", 1)
    t = Table("fighter", wounds=2, strain=3).meet("dragon")
    assert [key for key, move in t.moves.items() if not move.perilous] == ["withdraw"]
    assert t.play("withdraw").scores == (1, 0)


@pytest.mark.parametrize(
    ("class_", "items", "underground", "dice"),
    [
        ("fighter", ["horse"], False, 3),
        ("fighter", ["horse"], True, 2),
        ("fighter", ["mule"], False, 2),
        ("bard", ["horse"], False, 1),
    ],
)
def test_riding_is_a_reroll_on_a_horse_in_the_open(class_, items, underground, dice):
    t = Table(class_, *items, trained=("minor-magic",))
    (t.delve({}) if underground else t).fight("orc")
    assert t.moves["attack"].stakes.check.dice == dice


def test_a_fight_that_cannot_hurt_is_settled_in_one_move():
    ruleset = with_module("""
[specials.smoulder]
name = "Smoulder"
energy = "fire"
[monsters.ember]
names = ["Ember"]
types = ["monster"]
difficulty = 3
vitality = 4
experience = 1
specials = ["smoulder"]
[items.oven-glove]
name = "Oven glove"
weight = 1
traits = { resists = "fire" }
""")
    assert Table("bard", ruleset=ruleset).meet("ember").lucky("fight").foes == [4]
    t = Table("bard", "oven-glove", ruleset=ruleset).meet("ember").lucky("fight")
    assert (t.scene, t.hero.xp) == ("town", 1)
