"""Every scene plays out, and every arc can be followed to each of its ends."""

import re
from dataclasses import replace

import pytest

from rules.campaign.campaign import Forebear
from rules.campaign.things import Person
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.prompts import prompt
from rules.story.cast import roster
from rules.story.cast.parts import CastRules, Part
from rules.story.scenes import drawing, needs
from rules.story.scenes.effects.hero import Earn
from rules.story.scenes.effects.story import Tell
from rules.story.scenes.naming import with_people
from rules.story.scenes.passage import Passage, _choose
from rules.story.scenes.schema import Price, Scene
from tests.rules.cast.company import Company

SCENES = [scene for scene in STANDARD[Scene].values() if scene.who]
TOWNSFOLK = {part.id for part in STANDARD[Part].values() if part.sort == "townsfolk"}
ARCS = [s for s in SCENES if s.id in STANDARD.one(drawing.Deck).openers and set(s.who) <= TOWNSFOLK]
# The rules bring these about.
UNPROMPTED = {"rival-gloats", "rival-sulks", "foe-hunts", "foe-repays"}


def led_to(scene):
    return {link.name for link in scene.relies_on() if link.sort == "scene"}


def test_every_later_scene_follows_from_one_that_can_be_drawn():
    reached = UNPROMPTED | {scene.id for scene in STANDARD[Scene].values() if "same" not in scene.who}
    while more := {key for at in reached for key in led_to(STANDARD[Scene][at])} - reached:
        reached |= more
    assert {scene.id for scene in SCENES} - reached == set()


def test_every_companion_can_be_taken_on():
    joining = (s for s in SCENES if any(getattr(effect, "joins", False) for effect in s.all_effects()))
    companions = {part.id for part in STANDARD[Part].values() if part.sort == "companion"}
    assert companions <= {role for scene in joining for role in scene.who}


def bookmark(game):
    """A snapshot leaves people out, unless it is given them."""
    return replace(game.snapshot(), things={ref: roster.find(game, ref) for ref in roster.unmet(game)})


@pytest.fixture(scope="module")
def fresh():
    """One world serves them all, since making it takes longer than a scene does."""
    game = Company("fighter", "sword", tale="drowned-king").game
    game.campaign.legends = tuple(
        Forebear("Old Tam", "bard", end, "Gone.", 1, 1, 101) for end in ("dead", "retired")
    )
    return game, bookmark(game)


@pytest.fixture
def game(fresh):
    game, start = fresh
    game.restore(start)
    return game


def outcomes(scene):
    return [(choice, each) for choice in scene.choices for each in (choice.then, choice.fail) if each]


def play(game, scene, choice, outcome, who):
    """With its price waived and its roll settled."""
    sure = choice.model_copy(update={"test": None, "luck": None, "then": outcome, "pay": Price()})
    ref = Referee(Dice("arcs"))
    game.push(Passage(scene=scene.id))
    _choose(ref, game, scene, sure, who)
    game.follow_through(ref)
    return ref.events


@pytest.mark.parametrize("scene", STANDARD[Scene].values(), ids=lambda scene: scene.id)
def test_every_choice_plays_out_with_no_blank_left(game, scene):
    who = None
    if scene.who:
        stranger = Person("foe", "Gnash Snag", part="foe", monster="orc")
        who = next(roster.candidates(game, scene.who), stranger)
        game.put(who)
    start = bookmark(game)
    game.push(Passage(scene=scene.id, who=who.ref if who else ""))
    stage = prompt(game)
    said = [stage.title, stage.text, *(move.hint for move in stage.moves)]
    for choice, outcome in outcomes(scene):
        game.restore(start)
        events = play(game, scene, choice, outcome, who)
        assert events or not outcome.find(Tell), choice.label
        said += [with_people(game, scene, choice.label, who), *(event.text for event in events)]
    assert [text for text in said if re.search("[{}]", text)] == []


def follow(game, scene, who):
    """Each way through from here, as its scenes and the choices taken in them."""
    start = bookmark(game)
    for choice, outcome in outcomes(scene):
        game.restore(start)
        person, step = roster.find(game, who.ref), (scene.id, choice.label)
        if choice.needs.personal and not needs.met(game, choice.needs, person):
            continue
        play(game, scene, choice, outcome, person)
        if not game.campaign.awaited:
            assert roster.find(game, who.ref).memories[-1].ending, step
            yield [step]
            continue
        (awaited,) = game.campaign.awaited
        game.stack.clear()
        game.hero.day = awaited.day
        drawn = drawing.take_awaited(game, STANDARD[Scene][awaited.scenes[0]].where)
        assert drawn.who.ref == who.ref
        yield from ([step, *rest] for rest in follow(game, drawn.scene, who))


def test_the_townsfolk_have_arcs_that_open_in_every_sort_of_place():
    assert {scene.id for scene in ARCS} == set(STANDARD.one(CastRules).arcs)
    assert {scene.where for scene in ARCS} == {"wilds", "dungeon", "town", "city"}


@pytest.mark.parametrize("opener", ARCS, ids=lambda scene: scene.id)
def test_an_arc_forks_and_every_way_through_reaches_an_ending(game, opener):
    ways = list(follow(game, opener, next(roster.candidates(game, opener.who))))
    assert len({way[1][0] for way in ways}) >= 2
    assert max(map(len, ways)) >= 3
    written = (scene for scene in SCENES if scene.file == opener.file)
    assert {step for way in ways for step in way} == {(s.id, c.label) for s in written for c in s.choices}


@pytest.mark.parametrize("opener", ARCS, ids=lambda scene: scene.id)
def test_an_arc_lapses_when_its_person_dies(game, opener):
    who = next(roster.candidates(game, opener.who))
    play(game, opener, *outcomes(opener)[0], who)
    (awaited,) = game.campaign.awaited
    game.put(replace(roster.find(game, who.ref), status="dead"))
    game.hero.day = awaited.day
    assert drawing.take_awaited(game, STANDARD[Scene][awaited.scenes[0]].where) is None
    assert game.campaign.awaited == ()


def test_a_campaign_has_six_of_the_arcs_and_the_next_has_all_the_others():
    t, arcs = Company("fighter"), {scene.id for scene in ARCS}
    first = arcs - set(drawing.withheld_arcs(t.game))
    assert len(first) == 6
    t.game.campaign.familiar = frozenset(f"scene/{key}" for key in first)
    assert set(drawing.withheld_arcs(t.game)) < first


def test_a_withheld_arc_is_never_drawn():
    t, others = Company("fighter"), {scene.ref for scene in ARCS if scene.id != "bell-flawed"}
    t.game.campaign.familiar = frozenset(others)
    assert "bell-flawed" in {each.scene.id for each in t.draws("town")}
    t.game.campaign.familiar = frozenset({"scene/bell-flawed"})
    t.game.campaign.played = tuple(key for key in STANDARD[Scene] if key != "bell-flawed")
    assert "bell-flawed" not in {each.scene.id for each in t.draws("town")}


def test_no_core_scene_gives_more_than_1_xp():
    core = (scene for scene in STANDARD[Scene].values() if scene.module == "core")
    assert {each.xp for scene in core for each in scene.all_effects() if isinstance(each, Earn)} == {1}


@pytest.mark.parametrize(
    ("label", "regard", "brings", "rules_out"),
    [
        ("Open it", 1, "turn-a-bed", "turn-a-reference"),
        ("Wish", -2, "turn-a-reference", "turn-a-bed"),
    ],
)
def test_a_passing_kindness_or_slight_brings_its_person_back(label, regard, brings, rules_out):
    t = Company("fighter").stage("locked-out-locksmith", "smith").succeed(label)
    assert t.person("smith").regard == regard
    t.game.campaign.played = tuple(key for key in STANDARD[Scene] if key not in (brings, rules_out))
    assert {(each.scene.id, each.who.part) for each in t.draws("town")} == {(brings, "smith")}


def test_a_scene_that_was_saved_with_nobody_in_its_role_is_given_somebody():
    t = Company("fighter").begin("locked-out-locksmith")
    assert t.person("smith").called in prompt(t.game).text
    assert t.choose("Wish").person("smith").regard == -2
