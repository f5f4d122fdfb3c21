"""Roles, regard, memories and the scenes that follow from them."""

from dataclasses import replace

import pytest

from rules.campaign.campaign import Forebear
from rules.combat.monsters import Monster
from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD
from rules.play import new_game
from rules.prompts import prompt
from rules.story.cast import roster, words
from rules.story.cast.parts import dealt
from rules.story.scenes.drawing import Deck
from rules.story.scenes.effects.encounters import StartFight
from rules.story.scenes.needs import pool
from rules.story.scenes.schema import Scene
from rules.story.tale import epilogue
from tests.rules.cast.company import Company
from tests.rules.table import with_module

CAGE = "cage-at-the-crossroads"


def freed():
    return Company().stage(CAGE, "thief").succeed("Pick the lock")


def scene_module(fields, choice="then = {}"):
    return f'[scenes.x]\nwhere = "town"\ntitle = "X"\n{fields}\n[[scenes.x.choices]]\nlabel = "Go"\n{choice}'


def test_a_seed_deals_its_own_twelve_people_with_homes_in_settlements():
    one, again, other = (Company(seed=seed).game for seed in ("a", "a", "b"))
    people = list(dealt(one).values())
    assert len({person.called for person in people}) == 12
    assert {one.site_at(person.home).kind for person in people} <= {"village", "town", "city"}
    assert dealt(one) == dealt(again) != dealt(other)
    assert roster.met(one) == []


@pytest.mark.parametrize(("pronouns", "said"), [("she", "She lost her"), ("he", "He lost his")])
def test_text_takes_their_pronouns_and_todays_name(pronouns, said):
    t = Company().change("smith", pronouns=pronouns)
    t.game.names = {"person/cast-smith": "Bo"}
    assert words.filled(t.game, t.person("smith"), "{who}. {They} lost {their}") == f"Bo. {said}"


def test_a_choice_is_remembered_and_brings_its_own_scene_when_it_is_due():
    t = freed().reload()
    assert (t.person("thief").regard, [m.id for m in t.person("thief").memories]) == (2, ["uncaged"])
    assert t.wake_on(3).at is None
    assert t.wake_on(4).reload().at == "cage-repaid"
    assert t.event("cast.because").values["memory"] == "uncaged"
    assert "person/cast-thief" in t.event("cast.because").about
    assert t.game.campaign.awaited == ()


def test_a_scene_for_the_wilds_waits_for_the_wilds():
    t = Company().stage(CAGE, "thief").choose("Tell the warden")
    assert t.wake_on(9).at is None
    assert [each.scenes for each in t.game.campaign.awaited] == [("cage-other-side",)]


@pytest.mark.parametrize(("memory", "offered"), [("Pass up", True), ("Tell the warden", False)])
def test_a_choice_may_need_a_memory(memory, offered):
    t = Company("fighter", "food").stage(CAGE, "thief").choose(memory).stage("cage-other-side", "thief")
    assert ("choice:0" in t.moves) == offered


def test_an_arc_lapses_with_its_person_who_is_never_cast_again():
    t = freed().change("thief", status="dead").wake_on(4)
    assert (t.at, t.game.campaign.awaited) == (None, ())
    assert list(roster.candidates(t.game, ("thief",))) == []


def test_a_successor_has_half_the_regard_and_is_not_held_to_the_arc():
    t = freed().retire().play("successor:bard")
    assert (t.person("thief").regard, t.game.campaign.awaited) == (1, ())
    assert roster.recalled(t.game, t.person("thief"), ("uncaged",)) is None
    assert words.particulars(t.game, t.person("thief"))[-1][0] == "Day 0, as Ada"


def test_a_role_is_filled_only_by_somebody_who_meets_its_needs():
    module = scene_module('text = "{who}"\nwho = "townsfolk"\nneeds = { regard = 2 }')
    t = Company(ruleset=with_module(module))
    t.game.campaign.played = tuple(scene.id for scene in pool(STANDARD, "town"))
    assert "x" not in {each.scene.id for each in t.draws("town", 5)}
    t.change("smith", regard=2).change("reeve", regard=1)
    assert {(each.scene.id, each.who.part) for each in t.draws("town", 9)} == {("x", "smith")}


@pytest.mark.parametrize(
    ("fields", "choice", "says"),
    [
        ('text = "?"\nwho = "smyth"', "then = {}", "Did you mean 'smith'"),
        ('text = "{thier}"\nwho = "smith"', "then = {}", "Did you mean 'their'"),
        ('text = "{who}"', "then = {}", "does not say which"),
        ('text = "?"', "then = { regard = 1 }", "does not say which"),
        ('text = "?"\nwho = "smith"\nneeds = { remembers = ["zzz"] }', "then = {}", "no memory called"),
        ('text = "?"\nwho = "smith"', 'then = { memory = { id = "a", text = "b" }, next = ["x"] }', "same"),
    ],
)
def test_a_miscast_scene_is_refused(fields, choice, says):
    with pytest.raises(ContentError, match=says):
        with_module(scene_module(fields, choice))


def test_scenes_that_the_player_has_not_met_come_first():
    t, openers = Company(), STANDARD.one(Deck).openers
    fresh = next(each.scene for each in t.draws("town") if each.scene.id not in openers)
    seen = [scene.ref for scene in STANDARD[Scene].values() if scene is not fresh]
    t.game = new_game(t.hero, t.game.world, seen=seen).game
    assert {each.scene.id for each in t.draws("town")} - openers == {fresh.id}


def test_no_ogre_is_drawn_beside_home_and_no_goblin_in_the_worst_country():
    tiers, monsters = STANDARD.one(Deck).tiers, STANDARD[Monster]
    for scene in (*pool(STANDARD, "wilds"), *pool(STANDARD, "dungeon")):
        bands = [each.fight.foes for each in scene.all_effects() if isinstance(each, StartFight)]
        worst = max((sum(monsters[foe].experience for foe in band) for band in bands), default=0)
        assert not (worst >= monsters["ogre"].experience and 1 in tiers[scene.id]), scene.id
        assert not (0 < worst <= monsters["goblin"].experience and 4 in tiers[scene.id]), scene.id


def test_the_epilogue_has_a_line_for_each_person_met():
    t = Company().stage("cage-gallows", "thief").choose("Stand surety").change("smith", regard=1)
    lines = {said.values["person"]: said.values["words"] for said in epilogue.lines(t.game)}
    assert "through the keyhole" in lines[t.person("thief").called]
    assert "pattern of nail" in lines[t.person("smith").called]
    assert t.person("reeve").called not in lines


def test_a_retired_hero_teaches_from_their_class_and_a_dead_one_has_a_tomb():
    t = Company(xp=1)
    assert "old-hero-teaches" not in {each.scene.id for each in t.draws("town")}
    retired = Forebear("Old Tam", "trickster", "retired", "Went home.", 9, 9, 101)
    dead = replace(retired, name="Poor Sib", end="dead", epitaph="Sib fell in.")
    t.game = new_game(t.hero, t.game.world, legends=[retired, dead]).game
    (drawn, *_) = (each for each in t.draws("town", 200) if each.scene.id == "old-hero-teaches")
    t.game.put(drawn.who)
    t.begin("old-hero-teaches").game.stack[-1].who = drawn.who.ref
    (learned,) = t.choose("Go back").hero.trained
    assert learned in Company("trickster").hero.calling.abilities
    t.begin("old-hero-tomb").game.stack[-1].who = "person/legend-1"
    assert "Poor Sib. “Sib fell in.”" in prompt(t.game).text
