from dataclasses import replace
from itertools import combinations
from math import acos, degrees, dist
from random import Random

import pytest

from rules.campaign import fog
from rules.campaign.plot import BLOWS, Mark, Plot
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.moves import IllegalMove
from rules.engine.referee import Referee
from rules.hero.creation import create_hero
from rules.play import new_game
from rules.prompts import prompt
from rules.story.cast import roster
from rules.story.quests.endings import score
from rules.story.tale import epilogue, scheme
from rules.story.tale.schema import Schemes, Tale
from rules.story.tale.telling import fresh_seed, tale_for, tale_of
from rules.story.tale.views import aims, journey_note, tale_view
from rules.text.mentions import parts_of
from rules.text.phrases import Phrasebook
from rules.world.generation import generate_world, settle
from rules.world.hexes import centre
from rules.world.map import SETTLEMENTS
from tests.rules.table import Table, world
from tests.rules.tale.stagehand import (
    KING,
    champion,
    let_fall,
    on_stage,
    sleep,
    to_hall,
    until_announced,
    win_fight,
)

RULES = STANDARD.one(Schemes)


def warns(move):
    return any(trouble.kind == "blow" for trouble in move.stakes.troubles)


@pytest.mark.parametrize("pace", ["steady", "dire"])
def test_a_blow_is_announced_shown_warned_of_and_falls_after_its_day(pace):
    t, tempo = champion(pace=pace), RULES.paces[pace]
    coming = until_announced(t)
    assert (t.hero.day, coming.day) == (tempo.first, tempo.first + tempo.notice)
    assert (fog.map_view(t.game).threat, tale_view(t.game).blow.days_left) == (coming.hex, tempo.notice)
    assert not warns(t.moves[f"journey:{coming.hex}"])
    t.hero.day = coming.day - 1
    assert not warns(t.moves["inn"])
    sleep(t)
    assert all(warns(move) for move in t.moves.values() if move.role in ("rest", "step", "journey"))
    assert "blow" in t.moves["inn"].hint
    assert tale_view(sleep(t).reload().game).filled == 1
    assert [site.hex for site in fog.map_view(t.game).sites if site.stricken] == [coming.hex]


@pytest.mark.parametrize(("way", "gold", "days"), [("pay", RULES.mend_gold, 0), ("work", 0, RULES.mend_days)])
def test_what_falls_shuts_a_service_until_it_is_mended(way, gold, days):
    t = champion()
    t.stand_at(let_fall(t).hex)
    with pytest.raises(IllegalMove):
        t.play("market")
    purse, day = t.hero.gold, t.hero.day
    t.play(f"tale:mend:{way}")
    assert (purse - t.hero.gold, t.hero.day - day, "market" in t.moves) == (gold, days, True)
    assert (tale_view(t.game).filled, any(site.stricken for site in fog.map_view(t.game).sites)) == (1, False)


def test_blows_that_are_bought_off_cost_ever_more_and_come_round_again():
    t, paid, blows = champion(), [], []
    for _ in range(BLOWS + 1):
        coming = until_announced(t)
        t.hero.gold = 1000
        paid.append(1000 - t.play("tale:buy-off").hero.gold)
        blows.append(coming.blow)
        t.hero.day = coming.day + RULES.paces["steady"].lull
    assert paid == [RULES.price + n * RULES.price_rise for n in range(BLOWS + 1)]
    assert (blows, tale_view(t.game).filled) == ([0, 1, 2, 3, 4, 5, 0], 0)


def test_a_blow_can_be_met_only_once():
    t = champion()
    spot = until_announced(t).hex
    assert journey_note(t.game, spot, 1)
    t.stand_at(spot).play("tale:meet").play("choice:0", 1, 1)
    assert not journey_note(t.game, spot, 1)
    assert ("tale:meet" in t.moves, "tale:buy-off" in t.moves) == (False, True)


def test_walls_hold_off_one_blow():
    t = champion()
    coming = until_announced(t)
    scheme.build_walls(t.game, coming.hex)
    let_fall(t)
    plot = t.game.campaign.plot
    assert ([mark.end for mark in plot.marks], plot.fallen, plot.walls) == (["walled"], 0, frozenset())


def test_unhurried_calls_off_the_blow_and_stops_the_clock():
    t = champion()
    until_announced(t)
    t.play("house-rules", pace="unhurried").hero.day += 400
    assert (scheme.threat(sleep(t).game), tale_view(t.game).scheme) == (None, "")


def test_a_successor_inherits_the_tokens_and_the_threat():
    t = champion()
    coming = until_announced(t)
    t.game.campaign.seals = frozenset({2})
    t.retire().play("successor:fighter")
    assert (scheme.threat(t.game), [aim.danger for aim in tale_view(t.game).lairs]) == (coming, [1, 3])


def test_a_campaign_from_before_villains_keeps_its_masters_and_needs_all_three_tokens():
    t = champion()
    t.game.campaign.plot = Plot()
    t.hero.day = 400
    assert scheme.threat(sleep(t).game) is None
    for lair in (1, 2, 3, 4):
        assert prompt(to_hall(t, lair).game).foes[0].name == "Old Grin"
        win_fight(t).pocket()
    assert t.scene == "victory"


def test_a_campaign_can_have_no_tale():
    t = Table("bard", tale=None).reload()
    assert (tale_view(t.game), t.game.campaign.quests) == (None, ())
    assert not any(aim.kind == "lair" for aim in aims(t.game))
    win_fight(to_hall(t, 4)).pocket()
    assert (t.scene, t.game.campaign.won) == ("dungeon", False)


def test_a_seed_gives_one_tale_to_everybody_and_a_fresh_seed_an_unmet_one():
    every = {tale.ref for tale in STANDARD[Tale].values()}
    hero = create_hero("Ada", "bard")
    assert tale_of(new_game(hero, world("table"), seen=every).game) == tale_of(
        new_game(hero, world("table")).game
    )
    for wanted in every:
        assert tale_for(fresh_seed(every - {wanted}, Random(1))).ref == wanted
    assert fresh_seed(every, Random(1))


@pytest.mark.parametrize(
    "land",
    [
        lambda: generate_world("small", 12, 10),
        lambda: generate_world("large", 80, 60),
        lambda: settle("strip", {100 + row: "plains" for row in range(1, 6)}),
    ],
)
def test_any_world_has_room_for_all_six_blows(land):
    t = champion()
    t.game = new_game(t.hero, land(), tale=KING).game
    assert [let_fall(t).blow for _ in range(BLOWS)] == list(range(BLOWS))
    assert len(tale_view(t.game).lairs) == 3


@pytest.mark.parametrize("seed", ["table", "0", "turnip"])
def test_the_three_lairs_lie_in_different_directions(seed):
    home = centre(world(seed).home)
    for a, b in combinations([centre(lair.hex) for lair in world(seed).lairs[:3]], 2):
        to_a, to_b = dist(home, a), dist(home, b)
        assert degrees(acos(max(-1, (to_a**2 + to_b**2 - dist(a, b) ** 2) / (2 * to_a * to_b)))) >= 60


def test_a_winner_scores_for_each_blow_that_never_fell():
    spared, struck = champion(), champion()
    until_announced(spared)
    let_fall(struck)
    assert score(spared.game) == score(struck.game)
    for t in (spared, struck):
        t.game.campaign.seals = frozenset([4])
    assert score(spared.game) - score(struck.game) == 25


def test_the_finale_gives_the_chance_of_a_roll_to_come_and_can_be_left_for_another_day():
    t = champion("long-winter", pace="unhurried")
    t.game.campaign.seals, t.game.campaign.tallies = frozenset({1, 2, 3}), {"winter-warmth": 3}
    # A Bard has one die at 5+ for both of the ways that follow.
    assert "33%" in to_hall(t, 4).moves["choice:1"].hint
    assert (t.play("withdraw").scene, on_stage(t.lucky("return:1"))) == ("dungeon", "winter-parlour")


def test_no_line_of_an_epilogue_is_told_twice():
    t = champion()
    for nth, person in enumerate(roster.unmet(t.game).values()):
        t.game.put(replace(person, status="dead" if nth % 2 else "gone"))
    towns = [site.hex for site in t.game.world.sites if site.kind in SETTLEMENTS][:BLOWS]
    for end in ("stopped", "bought", "walled", "mended"):
        marks = tuple(Mark(blow, spot, end) for blow, spot in enumerate(towns))
        t.game.campaign.plot = replace(t.game.campaign.plot, marks=marks)
        ref = Referee(Dice(""), phrasebook=STANDARD.one(Phrasebook))
        for line in epilogue.lines(t.game):
            ref.report("line", line)
        unnamed = [
            tuple(part for part in parts_of(event.text) if isinstance(part, str)) for event in ref.events
        ]
        assert len(set(unnamed)) == len(unnamed) > 12 + 4


def test_the_hall_sells_word_of_every_lair_that_is_open():
    t = champion()
    t.game.campaign.seals = frozenset({1, 2})
    for lair in t.game.world.lairs:
        fog.hear_of(t.game, lair.hex)
    targets = [move.target for key, move in t.play("hall").moves.items() if key.startswith("build:word")]
    assert targets == [lair.hex for lair in t.game.world.lairs[2:]]
