"""Each shortcut, against the long way round."""

from collections import defaultdict
from math import inf

import pytest

from rules.combat import aftermath, rounds
from rules.combat.fight import Fight
from rules.hero import pack, rolls
from rules.hero.hero import Hero
from rules.hero.pools import Pool
from rules.hero.traits import Condition
from rules.odds import win_chance
from rules.odds.branching import Tree, outcomes
from rules.odds.positions import WIDTH
from rules.odds.solving import Budget, OverBudget, solve
from tests.rules.standard import MONSTERS, SPECIALS, band
from tests.rules.table import item


@pytest.mark.parametrize("needed", range(2, 7))
@pytest.mark.parametrize("rerolls", range(3))
@pytest.mark.parametrize("masterwork", [False, True])
def test_a_pools_chance_is_that_of_throwing_its_dice(needed, rerolls, masterwork):
    pool = Pool(needed, ("edge",) * rerolls, masterwork)
    throws = outcomes(lambda ref: rolls.throw(ref, pool, "Test").passed)
    assert sum(chance for passed, chance in throws if passed) == pytest.approx(pool.chance, abs=1e-12)


@pytest.mark.parametrize("needed", range(2, 14))
def test_the_chance_on_two_dice_is_that_of_rolling_them(needed):
    def chance(attended):
        def roll(ref):
            ref.attended = attended
            return rolls.two_dice(ref, "Morale", needed)

        return sum(share for passed, share in outcomes(roll) if passed)

    assert chance(attended=False) == pytest.approx(chance(attended=True), abs=1e-12)


def test_a_rule_is_run_again_only_for_what_it_looked_at():
    runs = []

    def rule(ref):
        part = int(ref.passes(0.25))
        runs.append(part)
        return ref.look(part * WIDTH)

    tree = Tree()
    for view in [(a, b) for a in (1, 2, 3) for b in (10, 20, 30)]:
        assert sorted(tree.outcomes(rule, view[0] | view[1] << WIDTH)) == [(view[0], 0.75), (view[1], 0.25)]
    assert len(runs) == 6


WIN, LOSS = (1.0, 1.0, 0.0), (0.0, 0.0, 0.0)


def _ruin(stake):
    return {stake + 1: 0.4, stake - 1: 0.5, stake: 0.1}


def test_the_solver_gives_the_gamblers_ruin():
    known = {0: LOSS, 40: (1.0, 40.0, 0.0)}
    solve(20, _ruin, known, Budget(inf))
    for stake in range(41):
        wins = (1.25**stake - 1) / (1.25**40 - 1)
        # The stake drifts down by a tenth a turn.
        assert known[stake] == pytest.approx((wins, 40 * wins, (stake - 40 * wins) / 0.1))


def test_a_cycle_with_no_way_out_is_never_won():
    chain = {"start": {"won": 0.5, "a": 0.5}, "a": {"b": 1.0}, "b": {"a": 1.0}}
    assert solve("start", chain.get, {"won": WIN}, Budget(inf))[0] == 0.5


def test_the_solver_stops_at_its_budget():
    with pytest.raises(OverBudget):
        solve(20, _ruin, {0: LOSS, 40: WIN}, Budget(5))


def _the_long_way(hero, monsters, stance):
    """Whole rounds of the real fight, on whole states, with nothing remembered, merged or given up."""

    def harm_of(twin):
        return twin.wounds, twin.strain, twin.ward, twin.dazed, twin.half_healed

    def advance(state, rule):
        def run(ref):
            twin, fight = hero.copy(), Fight(monsters=monsters, stance=stance)
            twin.fighting = True
            harm, fight.foes, fight.round, fight.target = state
            twin.wounds, twin.strain, twin.ward, twin.dazed, twin.half_healed = harm
            rule(ref, twin, fight)
            if twin.alive and not fight.standing:
                aftermath.end_fight(ref, twin, fight)
            if not twin.alive or not fight.standing:
                return twin.alive
            # No special in the game tells round 12 from round 6.
            number = 6 if fight.round == 12 else fight.round
            return harm_of(twin), fight.foes, number, fight.target

        after = defaultdict(float)
        for result, chance in outcomes(run):
            after[result] += chance
        return after

    def opening(ref, twin, fight):
        rounds.opening_specials(ref, twin, fight, "on_meeting")
        rounds.opening_specials(ref, twin, fight, "before_action")
        rounds.opening_specials(ref, twin, fight, "after_action")

    start = (harm_of(hero), Fight(monsters=monsters).foes, 0, 0)
    return solve(
        "start",
        lambda state: advance(start, opening) if state == "start" else advance(state, rounds.fight_round),
        {True: WIN, False: LOSS},
        Budget(inf),
    )[0]


def _hero(*items, **sheet):
    hero = Hero("Ada", "fighter", **sheet)
    for name in items:
        pack.add(hero, item(name))
    return hero


@pytest.mark.parametrize("special", SPECIALS)
def test_no_special_is_lost_in_the_shortcuts(special):
    fields = {**MONSTERS["orc"].model_dump(), "specials": (special,), "vitality": 2}
    monsters = (type(MONSTERS["orc"])(**fields),) * 2
    hero = _hero("mace", base_will=1)
    assert win_chance(hero, monsters).chance == pytest.approx(
        _the_long_way(hero, monsters, "attack"), abs=1e-12
    )


@pytest.mark.parametrize(
    ("hero", "foes", "stance"),
    [
        (_hero("vampire sword", wounds=1), "vampire", "attack"),
        (_hero("vampire sword"), "hydra", "defensive"),
        (_hero("vampire sword", wounds=2), "poisonous-snake giant-spider", "attack"),
        (_hero("masterwork axe", "luck ring", ward=3), "manticore", "defensive"),
        (_hero("health ring", "fire-resistance ring"), "wizard lesser-demon", "attack"),
        (_hero("sword", spells_up=("holy-light", "strength", "prowess")), "skeleton vampire", "attack"),
        (_hero("sword"), "sanguine-goblin", "defensive"),
        (_hero("sword"), "choleric-goblin", "attack"),
        (_hero("sword"), "phlegmatic-goblin", "attack"),
        (_hero("sword"), "melancholic-goblin", "attack"),
        (_hero("sword"), "goblin phlegmatic-goblin", "attack"),
        (_hero("sword", conditions=(Condition("pot-valiant"), Condition("unsteady"))), "orc orc", "attack"),
        (_hero("vampire sword", wounds=2, conditions=(Condition("exhausted"),)), "warrior", "attack"),
    ],
)
def test_gear_and_spells_are_not_lost_in_the_shortcuts(hero, foes, stance):
    monsters = band(foes.split())
    expected = _the_long_way(hero, monsters, stance)
    assert win_chance(hero, monsters, stance).chance == pytest.approx(expected, abs=1e-12)


def test_a_fight_whose_poison_could_mount_for_ever_still_has_an_exact_answer():
    fields = {**MONSTERS["priest"].model_dump(), "specials": ("priest-spells", "sting")}
    stinging_priest = type(MONSTERS["priest"])(**fields)
    odds = win_chance(_hero("vampire sword"), [stinging_priest])
    assert odds.exact
    assert 0 < odds.chance < win_chance(_hero("vampire sword"), band(["priest"])).chance
