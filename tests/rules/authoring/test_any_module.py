"""Modules are made at random from the schemas, so that a new field is tried without being listed here."""

import json
from random import Random
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest

from rules.authoring import limits
from rules.authoring.checking import accepted, check
from rules.authoring.staging import set_down, throwaway
from rules.combat.monsters import StatBlock
from rules.combat.specials import Special
from rules.combat.traps import Trap
from rules.content.schema import table_in
from rules.formats.archive.checks import playable
from rules.hero.classes import HeroClass
from rules.hero.items import ItemKind
from rules.hero.traits import ConditionKind
from rules.play import play
from rules.prompts import legal_moves
from rules.saves import load_game, save_game, save_of
from rules.story.quests.endings import ended
from rules.story.scenes.passage import Passage
from rules.story.scenes.schema import Scene
from tests.rules.authoring.texts import HEADING, dungeon

OWN = ("aa", "bb", "cc")
WORDS = (*OWN, "", "{0} ${x} {", "strength", "bolt", "bard", "rope", "townsfolk", "goblin")
KINDS = (ConditionKind, Special, ItemKind, Trap, StatBlock, Scene)


def made(chance, annotation, depth):
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return made(chance, inner[0], depth)
    if origin is Literal:
        return chance.choice(inner)
    if origin in (Union, UnionType):
        return made(chance, chance.choice([each for each in inner if each is not NoneType]), depth)
    if origin is tuple:
        each = inner[:1] * chance.choice([0, 1, 1, 2, 3]) if ... in inner else inner
        return [made(chance, one, depth) for one in each]
    if origin:
        return {chance.choice(OWN): made(chance, inner[-1], depth)}
    if kind := table_in(annotation):
        fields = kind.vocabulary()
        odds = min(0.5, 5 / len(fields)) if depth < 5 else 0
        needed = [key for key in kind.model_fields if key in fields and fields[key].is_required()]
        keys = [key for key in fields if key in needed or chance.random() < odds]
        return {key: made(chance, fields[key].annotation, depth + 1) for key in keys}
    if annotation is str:
        return chance.choice(OWN * 3 + WORDS)
    return chance.random() < 0.7 if annotation is bool else chance.choice([0, 1, 2, 2, 3, 4, 6, 99, -1])


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def fits(kind, key, entry, ruleset):
    """A quick guess at what the checker will say, so that most of what is made is worth checking."""
    if any(limits.excesses({"module": {"id": "a", "title": "A"}, kind.section: {key: entry}})):
        return False
    try:
        kind.model_validate({**entry, "id": key}, context=ruleset)
    except ValueError:
        return False
    return True


def grown(chance, kind, key, entry, ruleset):
    """With random changes, each kept only if it fits."""
    for _ in range(150):
        other = json.loads(json.dumps(entry))
        table, model = other, kind
        if kind is Scene and chance.random() < 0.9:
            table, model = chance.choice(other["choices"]), table_in(Scene.model_fields["choices"].annotation)
            if chance.random() < 0.8:
                table, model = table["then"], table_in(model.model_fields["then"].annotation)
        name, field = chance.choice(list(model.vocabulary().items()))
        table[name] = made(chance, field.annotation, 2)
        if name not in KEPT and len(table) < 9 and fits(kind, key, other, ruleset):
            yield (entry := other)


KEPT = ("id", "names", "icon", "choices", "then", "leaves", "spellbook")


def plain(key):
    ways = (
        {"give": [key], "condition": key, "codeword": key, "tally": {key: 1}},
        {"fight": {"foes": [key]}, "goto": ["cc"] if key != "cc" else []},
        {"trap": key},
    )
    return {
        "conditions": {"name": key},
        "specials": {"name": key},
        "items": {"name": key, "weight": 1},
        "traps": {"name": key, "text": "Snap.", "difficulty": 4, "experience": 1},
        "monsters": {
            **{"names": [key], "types": ["animal"], "specials": [key]},
            **{"difficulty": 3, "vitality": 3, "experience": 1},
        },
        "scenes": {
            **{"where": "wilds", "title": key, "text": "Here."},
            "choices": [{"label": "Go", "then": way} for way in ways],
        },
    }


def written(tables):
    sections = (
        f"[{section}]\n" + "".join(f"{key} = {toml(entry)}\n" for key, entry in entries.items())
        for section, entries in tables.items()
    )
    return HEADING + "".join(sections) + dungeon('north = "hall"\nscene = "aa"', 'scene = "bb"\ntrap = "aa"')


def random_module(chance):
    tables = {kind.section: {key: plain(key)[kind.section] for key in OWN} for kind in KINDS}
    ruleset = accepted([written(tables)])
    history = {
        (k.section, key): [tables[k.section][key], *grown(chance, k, key, tables[k.section][key], ruleset)]
        for k in KINDS
        for key in OWN
    }
    while True:
        for (section, key), versions in history.items():
            tables[section][key] = versions[-1]
        text = written(tables)
        if not (mistakes := check(text).mistakes):
            return text
        for mistake in mistakes:
            versions = history.get(tuple(mistake.message.partition(":")[0].split(".")[:2]))
            for each in [versions] if versions and versions[1:] else history.values():
                del each[(len(each) + 1) // 2 :]


@pytest.mark.parametrize("seed", range(2))
def test_a_module_that_the_checker_accepts_can_be_played_at_random(seed):
    chance = Random(seed)
    ruleset, moves = accepted([random_module(chance)]), 0
    for class_ in ruleset[HeroClass]:
        game = throwaway(ruleset, class_, str(seed))
        for key in (*OWN, "pit"):
            game = set_down(game, key)
            for _ in range(25):
                legal = legal_moves(game)
                assert all(isinstance(move.hint, str) for move in legal)
                # The shapes of a found weapon are rows of a table.
                shaping = any(move.id.startswith("choose:") for move in legal)
                assert shaping or any(move.group in ("main", "quick", "exit") for move in legal)
                if ended(game):
                    break
                in_scene = game.stack and isinstance(game.stack[-1], Passage)
                large = [move for move in legal if move.group == "main"]
                game = play(
                    game, chance.choice(large if large and (in_scene or chance.random() < 0.6) else legal).id
                ).game
                moves += 1
            playable(save_of(load_game(save_game(game))))
            if ended(game):
                game = throwaway(ruleset, class_, f"{seed}/{key}")
    assert moves > 20
