from game.journal import chronicle, history, tools, writing
from game.journal.models import Entry
from game.play.moves import undo_move
from rules.engine.events import Event
from rules.play import Turn
from rules.prompts import legal_moves
from tests.factories import EntryFactory
from tests.game.campaigns import move
from tests.game.journal.stories import HIT, HTMX, MISS, happen, texts, url


def reword(loaded, entry, text):
    return writing.revise(loaded.campaign, entry.pk, text, writing.fingerprint(entry.text))


def test_a_move_is_recorded_in_one_query_and_indexed_in_another(loaded, django_assert_num_queries):
    tag = Event("tag", "The bell", code="quest.opened", about=("quest/bell",))
    turn = Turn(loaded.game, (HIT, Event("line", "Won.", hex=101), tag, MISS), 1)
    with django_assert_num_queries(2):
        chronicle.record(loaded.campaign, turn)
    assert [each.text for each in history.latest(loaded.campaign, "quest/bell", 5)] == ["Won."]


def test_rounds_fold_beneath_the_next_line_and_no_other(loaded, signed_in):
    happen(loaded, 1, Event("note", "A pebble."), "Set out.")
    happen(loaded, 2, MISS)
    EntryFactory(campaign=loaded.campaign, text="It has my hat.")
    won = happen(loaded, 3, HIT, "Beat a goblin.")
    happen(loaded, 4, Event("note", "Six gold."))

    assert [event.text for event in chronicle.events_behind(loaded.campaign, won)] == [MISS.text, HIT.text]
    assert [event.text for event in chronicle.events_behind(loaded.campaign, None)] == ["Six gold."]
    assert HIT.text not in signed_in.get(url(loaded)).text
    assert "Rolled 2, 5" in signed_in.get(url(loaded, f"journal/{won.pk}/"), headers=HTMX).text
    assert "Six gold." in signed_in.get(url(loaded, "journal/dice/")).text


def test_the_opening_scene_belongs_to_the_opening_line(loaded):
    opening = loaded.campaign.entries.get(kind="line")
    assert "tale" in {event.kind for event in chronicle.events_behind(loaded.campaign, opening)}
    assert chronicle.events_behind(loaded.campaign, None) == []


def test_undoing_a_real_move_removes_its_lines_and_keeps_the_writing(loaded):
    move(loaded, next(each.id for each in legal_moves(loaded.game) if each.group == "exit"))
    assert texts(loaded)
    EntryFactory(campaign=loaded.campaign, text="My feet hurt.")
    undo_move(loaded, str(loaded.campaign.revision))
    assert texts(loaded) == ["My feet hurt."]


def test_what_outlives_a_move_keeps_its_order_and_comes_before_the_replay(loaded):
    happen(loaded, 1, "Set out.", day=1)
    second = happen(loaded, 2, HIT, "Fought.", day=2)
    EntryFactory(campaign=loaded.campaign, text="First.")
    happen(loaded, 3, "Slept.", day=3)
    tools.roll_freely(loaded.campaign, "d6")
    EntryFactory(campaign=loaded.campaign, text="Second.")
    reword(loaded, second, "Fought like a lion.")

    chronicle.strike_out(loaded.campaign, 2)
    happen(loaded, 2, "Ran.", day=2)

    assert texts(loaded) == ["Set out.", "Fought like a lion.", "First.", "Second.", "Ran."]
    assert [entry.day for entry in loaded.campaign.entries.filter(turn__gt=0)] == [1, 1, 1, 1, 1, 2]
    assert loaded.campaign.entries.filter(kind="dice").count() == 1


def test_a_rewording_that_was_taken_back_waits_among_the_deleted(loaded):
    line = happen(loaded, 1, "Fought.")
    reword(loaded, reword(loaded, line, "Fought like a lion."), "Fought.")
    chronicle.strike_out(loaded.campaign, 1)
    assert texts(loaded) == []
    assert Entry.objects.get(hidden=True).text == "Fought like a lion."


def test_the_timeline_and_a_history_are_read_from_their_indexes(loaded, settings):
    entries = loaded.campaign.entries
    if "sqlite" in settings.DATABASES["default"]["ENGINE"]:
        plan = entries.filter(kind__in=["line", "writing"]).reverse()[:6].explain()
        assert "timeline" in plan and "TEMP B-TREE" not in plan
        plan = loaded.campaign.references.filter(ref="quest/tale").order_by("-entry_id")[:6].explain()
        assert "history" in plan and "TEMP B-TREE" not in plan
    assert [entry.code for entry in entries.filter(kind="tag")] == ["quest.opened"]
