"""What the book costs: its reader's time, and the database's."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from game.campaigns import store
from game.journal import chronicle, timeline
from game.journal.book import chapters
from game.journal.book.search import Search
from game.journal.notebook import place_names
from game.journal.prose import Story
from rules.bots.simulation import _bot, look
from rules.hero.creation import create_hero
from rules.play import Turn, new_game, play
from rules.prompts import prompt
from rules.story.quests.endings import ended
from rules.world.generation import generate_world
from tests.game.journal.stories import body, url
from tests.game.journal.test_book import expedition


def won(user, seed):
    """By a hero tough enough to be quick about it."""
    hero, bot = create_hero("Maud Ashdown", "fighter"), _bot("careful", seed)
    hero.base_vitality = 12
    turn = new_game(hero, generate_world(seed), secret=seed)
    events = {0: turn.events}
    while prompt(turn.game).scene != "victory" and len(events) < 1500:
        turn = play(turn.game, "successor:fighter" if ended(turn.game) else bot.choose(look(turn.game)).id)
        events[turn.number] = turn.events
    assert turn.game.campaign.won
    loaded = store.create(user.pk, turn.game)
    for number, happened in events.items():
        chronicle.record(loaded.campaign, Turn(turn.game, happened, number))
    return loaded


def test_a_won_campaigns_story_is_at_most_a_third_of_everything(user, signed_in):
    loaded = won(user, "8")
    told = body(signed_in.get(url(loaded, "journal.md?show=story")))
    story = re.search(r"## Chapter 1.*(?=## Threads)", told, re.DOTALL)[0]
    rows = map(
        timeline.EntryRow._make, timeline.shown(loaded.campaign).values_list(*timeline.EntryRow._fields)
    )
    everything = strip_tags(Story(loaded.game.names).page(rows, place_names(loaded.game)).replace("<", " <"))
    assert "So ended" in story
    assert len(story.split()) / len(everything.split()) <= 1 / 3


def test_a_search_makes_no_query_for_each_chapter(loaded):
    counts = []
    for turns in ((10, 20), (30, 40, 50)):
        for turn in turns:
            expedition(loaded, turn)
        chapters.store_finished(loaded.campaign, loaded.game)
        with CaptureQueriesContext(connection) as queries:
            Search(loaded.campaign, {}, "mile home").narrow(loaded.campaign.entries.all(), None, None)
        counts.append((loaded.campaign.chapters.count(), len(queries)))
    (few, first), (more, second) = counts
    assert few < more
    assert first == second
