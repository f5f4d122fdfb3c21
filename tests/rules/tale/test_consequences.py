"""What a hero chose earlier in a tale decides how its finale can go."""

import pytest

from rules.content.ruleset import STANDARD
from rules.story.scenes.schema import Scene
from tests.rules.tale.stagehand import branches, champion, on_stage, to_hall


def finale(tale, tallies):
    t = champion(tale, pace="unhurried")
    t.game.campaign.seals = frozenset({1, 2})
    for name, count in tallies.items():
        t.game.campaign.tally(name, count)
    return to_hall(t, 4)


def ways_on(t):
    return {on_stage(after) for after in branches(t)} - {None, on_stage(t)}


@pytest.mark.parametrize(
    ("tale", "tally", "enough", "scene"),
    [
        ("stolen-hours", "hours-owed", 3, "hours-default"),
        ("stolen-hours", "hours-idled", 3, "hours-day-off"),
        ("long-winter", "winter-warmth", 3, "winter-one-swallow"),
        ("long-winter", "winter-linnet-coming", 1, "winter-visit"),
        ("unwritten", "names-errors", 3, "names-errata"),
        ("unwritten", "names-given", 3, "names-nobody"),
    ],
)
def test_a_way_to_win_without_fighting_has_to_be_earned(tale, tally, enough, scene):
    assert scene not in ways_on(finale(tale, {tally: enough - 1}))
    assert scene in ways_on(finale(tale, {tally: enough}))


@pytest.mark.parametrize(("loans", "next_scene"), [(0, None), (1, "hours-called-in")])
def test_mr_presently_calls_in_a_loan_before_the_fight(loans, next_scene):
    defy = len(STANDARD[Scene]["hours-vault"].choices) - 1
    t = finale("stolen-hours", {"hours-owed": loans}).play(f"choice:{defy}")
    assert on_stage(t) == next_scene
    assert not t.game.campaign.won
