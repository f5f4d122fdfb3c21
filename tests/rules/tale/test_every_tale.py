"""Every scene, blow and ending of each tale that has a villain is reached by play."""

from copy import copy
from itertools import permutations

import pytest

from rules.campaign.plot import BLOWS
from rules.content.ruleset import STANDARD
from rules.prompts import prompt
from rules.story.codewords import BLOWS_FALLEN, TOKENS_HELD
from rules.story.scenes.effects.encounters import StartFight
from rules.story.scenes.effects.hero import Hurt
from rules.story.scenes.effects.story import GoTo, Tally
from rules.story.scenes.schema import Scene
from rules.story.tale import scheme
from rules.story.tale.schema import FOUGHT, Fate, Tale
from tests.rules.tale.stagehand import (
    FULL_TALES,
    branches,
    champion,
    let_fall,
    on_stage,
    sleep,
    to_hall,
    until_announced,
    walk_to,
    win_fight,
)

pytestmark = pytest.mark.parametrize("tale", [STANDARD[Tale][key] for key in FULL_TALES], ids=FULL_TALES)


def own_scenes(tale):
    return [scene for scene in STANDARD[Scene].values() if scene.module == tale.module]


def well_prepared(t, tale):
    """With the most of each tally that one choice in each of the tale's scenes could have given."""
    for scene in own_scenes(tale):
        best = {}
        for effect in scene.all_effects():
            for name, change in effect.tally.items() if isinstance(effect, Tally) else ():
                best[name] = max(best.get(name, 0), change)
        for name, change in best.items():
            t.game.campaign.tally(name, change)
    return t


def explore(t, met, path=()):
    """Yields the table at the end of each way through the scene on the stage."""
    met.add(scene := on_stage(t))
    for after in branches(t):
        if on_stage(after) is None:
            yield after
        elif on_stage(after) not in (*path, scene):
            yield from explore(after, met, (*path, scene))


def hear_out(t):
    """The scenes that open, one after another, for a hero who takes a free choice in each."""
    heard = []
    while scene := on_stage(t):
        heard.append(scene)
        choices = STANDARD[Scene][scene].choices
        t.lucky(f"choice:{max(at for at, choice in enumerate(choices) if choice.always_open)}")
        win_fight(t)
    return heard


def at_the_door(t, lair):
    t.game.stack.clear()
    t.hero.underground, t.game.campaign.room = False, None
    return t.at_dungeon(lair=lair).lucky("free-test")


def test_every_scene_blow_and_ending_is_reached(tale):
    villain, met = tale.villain, set()
    list(explore(champion(tale.id).play("tale:opening"), met))

    t = well_prepared(champion(tale.id), tale)
    for number in range(BLOWS):
        coming = until_announced(t)
        there = copy(t).reload().stand_at(coming.hex).play("tale:meet")
        ends = [win_fight(end).game.campaign.plot.marks for end in explore(there, met)]
        assert coming.blow == number
        assert any(marks and (marks[-1].blow, marks[-1].end) == (number, "stopped") for marks in ends)
        let_fall(t)

    t, warnings = champion(tale.id), set()
    for number in range(2 * BLOWS):
        coming = until_announced(t)
        warnings |= {event.text for event in t.turn.events if event.code in ("blow.warning", "blow.again")}
        if number >= BLOWS:
            there = copy(t).reload().stand_at(coming.hex).play("tale:meet")
            assert on_stage(there) in villain.reprisals
            assert any(scheme.threat(win_fight(end).game) is None for end in explore(there, met))
        t.hero.gold = 1000
        t.play("tale:buy-off").hero.day = coming.day + 6
    assert len(warnings) == 2 * BLOWS

    t = well_prepared(champion(tale.id, pace="unhurried"), tale)
    for lair in (1, 2, 3):
        list(explore(at_the_door(t, lair), met))
        met.update(hear_out(t))
    for tokens in range(4):
        for fallen in range(BLOWS + 1):
            t.game.campaign.tallies = {**t.game.campaign.tallies, TOKENS_HELD: tokens, BLOWS_FALLEN: fallen}
            if on_stage(walk_to(t, t.game.world.home)) in villain.interludes:
                list(explore(t, met))

    t.game.campaign.seals = frozenset({1, 2, 3})
    t.hero.wounds = t.hero.strain = 0
    ends = [win_fight(end).pocket() for end in explore(to_hall(t, 4), met) if not end.asking]
    assert all(end.scene == "victory" for end in ends)
    assert {end.hero.titles[-1] for end in ends} == {ending.honour for ending in tale.endings.values()}
    assert len(tale.endings) > 1
    assert met == {scene.id for scene in own_scenes(tale) if scene.where == "story"}
    assert len(met) >= 12


@pytest.mark.parametrize("order", list(permutations((1, 2, 3)))[::2])
def test_each_lieutenant_comes_twice_before_their_hall_and_their_token_takes_a_power(tale, order):
    t, powers = champion(tale.id, pace="unhurried"), {token.power for token in tale.tokens}
    assert len(powers - {None}) == 3
    for lair in order:
        lieutenant = tale.villain.lieutenants[lair - 1]
        assert set(lieutenant.scenes) <= set(hear_out(at_the_door(t, lair)))
        assert prompt(to_hall(t, lair).game).foes[0].name == lieutenant.person.name
        win_fight(t).pocket()
        powers.remove(tale.tokens[lair - 1].power)
        if 3 - len(powers) >= tale.door:
            visit = to_hall(copy(t).reload(), 4)
            villain = visit.game.stack[-2].monsters[0]
            assert villain.name == tale.villain.person.name
            assert set(villain.specials) & {token.power for token in tale.tokens} == powers


def test_a_full_clock_darkens_the_ending_and_every_person_and_town_gets_a_line(tale):
    t = champion(tale.id)
    struck = {let_fall(t).hex for _ in range(BLOWS)}
    t.hero.day += 400
    assert scheme.threat(sleep(t).game) is None
    for lair in (1, 2, 3):
        hear_out(at_the_door(t, lair))
    t.game.campaign.seals = frozenset({1, 2, 3})
    to_hall(t, 4).game.pop()
    win_fight(t).pocket()
    last = [event for event in t.game.recent if event.code.startswith("epilogue.")]
    assert tale.villain.darkened[-20:].rpartition("}")[2] in prompt(t.game).text
    assert t.hero.titles[-1] == tale.endings[FOUGHT].honour
    assert sum(event.code == "epilogue.town-fallen" for event in last) == len(struck)
    named = {ref for event in last for ref in event.about}
    assert {f"person/{each.person.id}" for each in tale.villain.lieutenants} <= named
    assert not any("{" in event.text for event in last)


def test_every_fate_is_somebodys(tale):
    cast = {scene.person.id for scene in own_scenes(tale) if scene.person} - {tale.villain.person.id}
    fates = [fate for fate in STANDARD[Fate].values() if fate.module == tale.module]
    assert {fate.person for fate in fates if not fate.needs.model_fields_set} == cast


def test_no_scene_before_the_finale_makes_a_hero_risk_their_last_point(tale):
    scenes, finale = STANDARD[Scene], [tale.villain.finale]
    for key in finale:
        finale += [to for each in scenes[key].all_effects() if isinstance(each, GoTo) for to in each.goto]
    for scene in (scene for scene in own_scenes(tale) if scene.id not in finale):
        free = [list(choice.all_effects()) for choice in scene.choices if choice.always_open]
        assert any(not any(isinstance(each, Hurt | StartFight) for each in effects) for effects in free), (
            scene.id
        )
