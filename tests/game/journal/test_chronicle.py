from game.journal import chronicle, history, tools, writing
from game.journal.models import Entry
from game.play.moves import undo_move
from rules.engine.events import Event
from rules.play import Turn
from rules.prompts import legal_moves
from tests.game.campaigns import move
from tests.game.journal.stories import HIT, HTMX, MISS, happen, texts, url


def reword(sitting, entry, text):
    return writing.revise(sitting.campaign, entry.pk, text, writing.fingerprint(entry.text))


def test_a_move_is_recorded_in_one_query_and_indexed_in_another(sitting, django_assert_num_queries):
    tag = Event("tag", "The bell", code="quest.opened", about=("quest/bell",))
    turn = Turn(sitting.game, (HIT, Event("line", "Won.", hex=101), tag, MISS), 1)
    with django_assert_num_queries(2):
        chronicle.record(sitting.campaign, turn)
    assert [each.text for each in history.latest(sitting.campaign, "quest/bell", 5)] == ["Won."]


def test_rounds_fold_beneath_the_next_line_and_no_other(sitting, signed_in):
    happen(sitting, 1, Event("note", "A pebble."), "Set out.")
    happen(sitting, 2, MISS)
    writing.write(sitting.campaign, "It has my hat.")
    won = happen(sitting, 3, HIT, "Beat a goblin.")
    happen(sitting, 4, Event("note", "Six gold."))

    assert [event.text for event in chronicle.events_behind(sitting.campaign, won)] == [MISS.text, HIT.text]
    assert [event.text for event in chronicle.events_behind(sitting.campaign, None)] == ["Six gold."]
    assert HIT.text not in signed_in.get(url(sitting)).text
    assert "Rolled 2, 5" in signed_in.get(url(sitting, f"journal/{won.pk}/"), headers=HTMX).text
    assert "Six gold." in signed_in.get(url(sitting, "journal/dice/")).text


def test_the_opening_scene_belongs_to_the_opening_line(sitting):
    opening = sitting.campaign.entries.get(kind="line")
    assert "tale" in {event.kind for event in chronicle.events_behind(sitting.campaign, opening)}
    assert chronicle.events_behind(sitting.campaign, None) == []


def test_undoing_a_real_move_removes_its_lines_and_keeps_the_writing(sitting):
    move(sitting, next(each.id for each in legal_moves(sitting.game) if each.group == "exit"))
    assert texts(sitting)
    writing.write(sitting.campaign, "My feet hurt.")
    undo_move(sitting, str(sitting.campaign.revision))
    assert texts(sitting) == ["My feet hurt."]


def test_what_outlives_a_move_keeps_its_order_and_comes_before_the_replay(sitting):
    happen(sitting, 1, "Set out.", day=1)
    second = happen(sitting, 2, HIT, "Fought.", day=2)
    writing.write(sitting.campaign, "First.")
    happen(sitting, 3, "Slept.", day=3)
    tools.roll_freely(sitting.campaign, "d6")
    writing.write(sitting.campaign, "Second.")
    reword(sitting, second, "Fought like a lion.")

    chronicle.strike_out(sitting.campaign, 2)
    happen(sitting, 2, "Ran.", day=2)

    assert texts(sitting) == ["Set out.", "Fought like a lion.", "First.", "Second.", "Ran."]
    assert [entry.day for entry in sitting.campaign.entries.filter(turn__gt=0)] == [1, 1, 1, 1, 1, 2]
    assert sitting.campaign.entries.filter(kind="dice").count() == 1


def test_a_rewording_that_was_taken_back_waits_among_the_deleted(sitting):
    line = happen(sitting, 1, "Fought.")
    reword(sitting, reword(sitting, line, "Fought like a lion."), "Fought.")
    chronicle.strike_out(sitting.campaign, 1)
    assert texts(sitting) == []
    assert Entry.objects.get(hidden=True).text == "Fought like a lion."


def test_the_timeline_and_a_history_are_read_from_their_indexes(sitting, settings):
    entries = sitting.campaign.entries
    if "sqlite" in settings.DATABASES["default"]["ENGINE"]:
        plan = entries.filter(kind__in=["line", "writing"]).reverse()[:6].explain()
        assert "timeline" in plan and "TEMP B-TREE" not in plan
        plan = sitting.campaign.references.filter(ref="quest/tale").order_by("-entry_id")[:6].explain()
        assert "history" in plan and "TEMP B-TREE" not in plan
    assert [entry.code for entry in entries.filter(kind="tag")] == ["quest.opened"]
