"""Whatever was played under the game's names can be shown under the player's, with none of the old left."""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random

import pytest

from rules.campaign.fog import map_view
from rules.campaign.things import Person, Quest
from rules.dungeon.knowledge import level_view
from rules.hero.creation import create_hero
from rules.play import new_game, play
from rules.prompts import legal_moves, prompt
from rules.story.tale.views import aims
from rules.text.mentions import Mention, parts_of, sentence
from tests.rules.table import world

WEIGHTS = {"main": 10, "exit": 5, "far": 4, "table": 1, "pack": 0.05, "more": 0.1}


class EverythingRenamed(Mapping):
    def __getitem__(self, ref):
        return f"New {ref}"

    def __iter__(self):
        return iter(["everything"])

    def __len__(self):
        return 1


def old_names(game):
    """Of the hero, every place, and the people and quests that have come up."""
    names = {game.hero.name, *game.world.region_names, *(site.name for site in game.sites)}
    for thing in (*game.atlas.things.values(), *game.campaign.quests):
        if isinstance(thing, Person | Quest):
            names.add(thing.name)
    return names


def sought(game):
    """A job may be named after what it asks for, and a thread after its subject, which keep their names."""
    return {
        each.title if each.kind == "thread" else sentence(each.subject)
        for each in (*game.atlas.things.values(), *game.campaign.quests)
        if isinstance(each, Quest)
    }


def mentioned(text):
    return {part.name for part in parts_of(text) if isinstance(part, Mention)}


def any_of(names):
    """Whole, and with or without a capital on a leading "The"."""
    spellings = (re.sub("^[Tt]he", "[Tt]he", re.escape(name)) for name in names)
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)")


def words(game, events):
    now, chart = prompt(game), map_view(game, 3)
    yield from (game.named(event.text) for event in (*events, *game.recent))
    yield from (now.kicker, now.title, now.text, *(foe.name for foe in now.foes))
    yield from (cell for row in (*now.facts, *now.ledger) for cell in row)
    for move in now.moves:
        # What a forecast adds to a hint is only numbers.
        yield from (move.label, replace(move, forecast=None).hint, move.refusal, move.section)
    yield from (text for aim in aims(game) for text in (aim.title, aim.text))
    yield from (*chart.labels.values(), *(site.name for site in chart.sites))
    if game.hero.underground:
        yield level_view(game).name


@pytest.mark.parametrize("seed", range(6))
def test_no_old_name_is_left_in_any_prompt_or_event(seed):
    hero, chance = create_hero("Maud Ashdown"), Random(seed)
    hero.gold, hero.base_vitality = 2_000, 12
    turn = new_game(hero, world(f"renaming {seed % 2}"), secret=str(seed))
    known, subjects, left = set(), set(), set()
    for _ in range(250):
        game = turn.game
        known |= old_names(game).union(*(mentioned(event.text) for event in turn.events))
        subjects |= sought(game)
        old = any_of(sorted(known - subjects))
        left |= set(filter(old.search, words(replace(game, names=EverythingRenamed()), turn.events)))
        legal = legal_moves(game)
        turn = play(game, chance.choices(legal, [WEIGHTS.get(each.group, 1) for each in legal])[0].id)
    assert not left, "\n".join(sorted(left))
