"""How a module's scenes lead to one another: which can be reached, and which can be left."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping

from rules.content.modules import Module
from rules.content.ruleset import Ruleset
from rules.story.scenes.effects.encounters import StartFight
from rules.story.scenes.effects.story import GoTo
from rules.story.scenes.outcome import Outcome
from rules.story.scenes.schema import Choice, Needs, Scene, openings
from rules.story.tale.schema import Tale


def scenes_of(ruleset: Ruleset, module: Module) -> dict[str, Scene]:
    return {scene.id: scene for scene in Scene.defined_in(ruleset, module)}


def onward(scene: Scene) -> list[str]:
    return list(dict.fromkeys(link.name for link in scene.relies_on() if link.sort == "scene"))


def by_chance(scene: Scene) -> bool:
    return scene.where != "story" and "same" not in scene.who


def of_tales(ruleset: Ruleset, module: Module) -> Iterator[str]:
    """The scenes that the rules open for its villains."""
    for tale in Tale.defined_in(ruleset, module):
        if villain := tale.villain:
            yield villain.opening
            yield from (key for each in villain.lieutenants for key in each.scenes)
            yield from (*(blow.scene for blow in villain.blows), *villain.reprisals)
            yield from (*villain.interludes, villain.finale)


def depths(ruleset: Ruleset, module: Module) -> dict[str, int]:
    """Each scene that can be reached, and how many scenes it lies from one that the game opens."""
    scenes = scenes_of(ruleset, module)
    opened = (*(key for _, _, key in openings(ruleset)), *of_tales(ruleset, module))
    found = dict.fromkeys((*opened, *(key for key in scenes if by_chance(scenes[key]))), 0)
    queue = [key for key in found if key in scenes]
    for key in queue:
        for other in onward(scenes[key]):
            if other in scenes and other not in found:
                found[other] = found[key] + 1
                queue.append(other)
    return {key: found[key] for key in queue}


def traps(ruleset: Ruleset, module: Module) -> list[str]:
    """Scenes from which some hero could never get away.

    A way out that has `needs` counts only if the loop itself gives what is needed, as with a tally.
    """
    stuck = _stuck(ruleset, scenes_of(ruleset, module), ())
    free = (choice for scene in stuck.values() for choice in scene.choices if choice.always_open)
    earned = {link.name for choice in free for effect in choice.all_effects() for link in effect.provides()}
    return list(_stuck(ruleset, stuck, earned))


def _stuck(ruleset: Ruleset, scenes: Mapping[str, Scene], earned: Container[str]) -> dict[str, Scene]:
    """A scene can be left once all the scenes on one of its ways out can be."""
    waiting: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    freed = []
    for key, scene in scenes.items():
        choices = (c for c in scene.choices if c.always_open or _is_earned(c, earned))
        for outcome in (
            outcome for choice in choices for outcome in filter(None, (choice.then, choice.fail))
        ):
            for way in _ways(ruleset, outcome, earned):
                ahead = {other for other in way if other in scenes}
                for other in ahead:
                    waiting[other].append((key, ahead))
                if not ahead:
                    freed.append(key)
    left = dict(scenes)
    for key in freed:
        if left.pop(key, None):
            for earlier, ahead in waiting[key]:
                ahead.discard(key)
                if not ahead:
                    freed.append(earlier)
    return left


def _is_earned(choice: Choice, earned: Container[str]) -> bool:
    return not choice.pay.model_fields_set and _changes(choice.needs, earned)


def _changes(needs: Needs, earned: Container[str]) -> bool:
    """Whether it asks only about tallies and codewords, and the loop changes one of them."""
    plain = needs.model_fields_set <= {"at_least", "under", "codewords", "lacks"}
    return plain and any(link.name in earned for link in needs.relies_on())


def _ways(ruleset: Ruleset, outcome: Outcome, earned: Container[str]) -> Iterator[Iterable[str]]:
    """For each way that it may go, the scenes that might open."""
    fight = outcome.find(StartFight)
    goto = outcome.find(GoTo) or (fight.fight.won.find(GoTo) if fight and fight.fight.won else None)
    scenes = ruleset[Scene]
    if goto and goto.shuffle:
        for scene in (scenes[key] for key in goto.goto if not scenes[key].needs.model_fields_set):
            yield (scene.id, *scene.instead)
    possible: list[Scene] = []
    for key in goto.goto if goto else ():
        possible += [*(scenes[other] for other in scenes[key].instead), scenes[key]]
        if not scenes[key].needs.model_fields_set:
            break
    steady = [scene.id for scene in possible if not _changes(scene.needs, earned)]
    yield steady
    yield from ([scene.id] for scene in possible if scene.id not in steady)
