"""Every scene that is written for the cast."""

import re
from dataclasses import replace

import pytest

from rules.campaign.campaign import Forebear
from rules.campaign.things import Person
from rules.content.ruleset import STANDARD
from rules.engine.dice import ScriptedDice
from rules.engine.referee import Referee
from rules.prompts import prompt
from rules.story.cast import roster
from rules.story.cast.parts import Part
from rules.story.scenes.naming import with_people
from rules.story.scenes.passage import Passage, _choose
from rules.story.scenes.schema import Scene
from tests.rules.cast.company import Company

SCENES = [scene for scene in STANDARD[Scene].values() if scene.who]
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


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.id)
def test_every_choice_plays_out_with_no_blank_left(scene):
    t = Company("fighter", "sword")
    game = t.game
    game.campaign.legends = tuple(
        Forebear("Old Tam", "bard", end, "Gone.", 1, 1, 101) for end in ("dead", "retired")
    )
    who = next(roster.candidates(game, scene.who), None) or Person(
        "foe", "Gnash Snag", part="foe", monster="orc"
    )
    game.put(who)
    start = game.snapshot()
    game.push(Passage(scene=scene.id, who=who.ref))
    stage = prompt(game)
    said = [stage.title, stage.text, *(move.hint for move in stage.moves)]
    for choice in scene.choices:
        for outcome in filter(None, (choice.then, choice.fail)):
            game.restore(replace(start, stack=(Passage(scene=scene.id),), things={who.ref: who}))
            sure = choice.model_copy(
                update={"test": None, "luck": None, "then": outcome, "pay": type(choice.pay)()}
            )
            ref = Referee(ScriptedDice([6] * 50))
            _choose(ref, game, scene, sure, who)
            game.follow_through(ref)
            assert ref.events, choice.label
            said += [with_people(game, scene, choice.label, who), *(event.text for event in ref.events)]
    assert [text for text in said if re.search("[{}]", text)] == []
