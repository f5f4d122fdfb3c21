"""The player's people in the game's own scenes and jobs."""

from dataclasses import replace

from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.story.cast import roster, words
from rules.story.own.people import PersonFields, describe_person
from rules.story.scenes import drawing
from rules.story.scenes.schema import Scene
from tests.rules.cast.company import Company


def housed(*names, **fields):
    game = Company().game
    for name in names:
        describe_person(Referee(Dice("a")), game, PersonFields(name=name, home=game.campaign.hex, **fields))
    return game


def ever_cast(game, key):
    scene = game.ruleset[Scene][key]
    return {drawing.cast(Referee(Dice(str(seed))), game, scene).called for seed in range(80)}


def test_a_neighbour_is_sometimes_cast_and_posts_jobs():
    game = housed("The Miller")
    assert ever_cast(game, "courier-in-a-ditch") > {"The Miller"}
    assert roster.givers(game)[-1].called == "The Miller"
    said = words.filled(game, roster.givers(game)[-1], "{first}, one of {faction}")
    assert said == "The Miller, one of the neighbours"


def test_a_neighbour_plays_only_their_own_trade_and_begins_no_arc():
    game = housed("Bo", trade="Pickpocket")
    bo = next(roster.neighbours(game))
    assert [roster.can_play(game, replace(bo, trade="Farrier"), role) for role in ("smith", "priest")] == [
        True,
        False,
    ]
    assert "Bo" not in ever_cast(game, "cage-at-the-crossroads")


def test_nobody_is_cast_dead_far_from_home_or_in_ironman():
    dead, far, ironman = (housed("Bo") for _ in range(3))
    dead.put(replace(next(roster.neighbours(dead)), status="dead"))
    far.campaign.hex = next(s.hex for s in far.sites if s.kind == "village" and s.hex != far.campaign.hex)
    ironman.campaign.rules = ironman.campaign.rules.model_copy(update={"ironman": True})
    for game in (dead, far, ironman):
        assert "Bo" not in ever_cast(game, "courier-in-a-ditch") | {p.called for p in roster.givers(game)}


def test_a_crowd_takes_turns_two_at_a_time():
    game, seen = housed(*"ABCDEF"), []
    for day in (0, 30, 60):
        game.hero.day = day
        seen.append("".join(person.called for person in roster.neighbours(game)))
    assert seen == ["AB", "CD", "EF"]
