import pytest

from game.journal import writing
from game.journal.models import Note
from game.journal.notebook import Notebook
from game.play.moves import undo_move
from rules.campaign.fog import map_view
from rules.text.mentions import flowing
from tests.factories import EntryFactory, PersonFactory
from tests.game.campaigns import move, reopen
from tests.game.journal.stories import happen, url


def listed(loaded, about):
    loaded = reopen(loaded)
    return {subject.called: subject for subject in Notebook(loaded.campaign, loaded.game).all(about)}


def save(client, loaded, about, name, **fields):
    return client.post(url(loaded, "notes/"), {"about": about, "name": name, **fields}, follow=True)


def take_job(loaded):
    move(loaded, "board")
    job = loaded.game.stack[-1].pinned[0]
    move(loaded, f"accept:{job.id}")
    return job


def undo(loaded):
    undo_move(loaded, str(loaded.campaign.revision))


def test_people_and_threads_come_from_play_and_go_with_an_undo(loaded):
    job = take_job(loaded)
    move(loaded, f"abandon:{job.id}")
    met = {name: each.day for name, each in listed(loaded, "person").items()}
    # A rival may have been at the board too.
    assert met[job.giver] == 0 and len(met) <= 2
    assert listed(loaded, "thread")[job.title].closed
    undo(loaded)
    assert not listed(loaded, "thread")[job.title].closed
    undo(loaded)
    assert listed(loaded, "person") == {} and job.title not in listed(loaded, "thread")
    assert not loaded.campaign.things.exists()


def test_a_long_list_keeps_the_latest_and_those_with_notes_and_links_to_the_rest(loaded, signed_in):
    for day in range(1, 31):
        happen(loaded, day, PersonFactory(called=f"Carter {day:02}"), day=day)
    save(signed_in, loaded, "person", "Carter 01", text="Owes me a wheel.")
    page = signed_in.get(url(loaded, "notes/")).text
    assert [day for day in range(1, 31) if f"Carter {day:02}" not in page] == [2, 3, 4, 5]
    assert '<a href="?all=person">And 4 more</a>' in page
    assert "Carter 02" in signed_in.get(url(loaded, "notes/?all=person")).text


def test_a_note_and_a_name_outlive_an_undo_and_do_not_hold_a_thread_open(loaded, signed_in):
    job = take_job(loaded)
    save(signed_in, loaded, "thread", job.title, ref=job.ref, text="Who rang it?", called="The bell")
    move(loaded, f"abandon:{job.id}")
    assert listed(loaded, "thread")["The bell"].closed
    undo(loaded)
    undo(loaded)
    assert listed(loaded, "thread")["The bell"].text == "Who rang it?"


def test_a_hex_takes_a_note_and_links_to_the_map_and_to_who_is_there(loaded, signed_in):
    save(signed_in, loaded, "hex", "306", text="Good mushrooms.")
    save(signed_in, loaded, "person", "The hermit", hex="0306")
    page = signed_in.get(url(loaded, "notes/?hex=306")).text
    assert "Good mushrooms." in page and "The hermit" in page and url(loaded, "map/?hex=306") in page


def test_notes_give_away_nothing_unexplored(loaded, signed_in):
    lair = loaded.game.world.lairs[-1]
    save(signed_in, loaded, "hex", lair.hex, text="Here?", called="Guess")
    save(signed_in, loaded, "person", "The hermit", hex=lair.hex)
    assert (
        listed(loaded, "hex")["Parts unknown"].original == listed(loaded, "person")["The hermit"].where == ""
    )
    assert not reopen(loaded).game.names


@pytest.mark.parametrize(
    "sent", [{"about": "hex", "name": "9999"}, {"about": "hex", "name": "x"}, {"hex": 9999}]
)
def test_a_hex_off_the_map_is_refused_and_the_text_handed_back(loaded, signed_in, sent):
    page = save(signed_in, loaded, **{"about": "person", "name": "A", "text": "Keep me.", **sent})
    assert page.status_code == 422 and "no hex" in page.text and "Keep me." in page.text
    assert not Note.objects.exists()


def test_two_edits_of_one_note_are_both_kept(loaded, signed_in):
    for text in ("From one tab.", "From another."):
        save(signed_in, loaded, "person", "Old Nance", text=text, seen=writing.fingerprint(""))
    assert Note.objects.get().text == "From one tab.\n\n---\n\nFrom another."


def test_adding_stores_at_once_and_spoils_nothing_that_is_there(loaded, signed_in):
    save(signed_in, loaded, "thread", "The bell", action="add")
    assert Note.objects.get().original == "The bell" and "The bell" in listed(loaded, "thread")
    save(signed_in, loaded, "person", "Old Nance", text="Owes me.", called="Nan")
    for name in ("Old Nance", "nan"):
        save(signed_in, loaded, "person", name, action="add")
    assert [(name, each.text) for name, each in listed(loaded, "person").items()] == [("Nan", "Owes me.")]


def test_only_an_empty_note_can_be_forgotten(loaded, signed_in):
    save(signed_in, loaded, "person", "Kept", text="Words.")
    save(signed_in, loaded, "person", "Gone")
    for name in ("Kept", "Gone"):
        save(signed_in, loaded, "person", name, action="forget")
    assert list(listed(loaded, "person")) == ["Kept"]


def test_a_renamed_place_is_renamed_everywhere_and_can_be_changed_back(loaded, signed_in):
    home, old = loaded.game.campaign.hex, loaded.game.place_name
    save(signed_in, loaded, "hex", home, called="Mudville")
    assert "came to Mudville" in signed_in.get(url(loaded)).text
    view = map_view(reopen(loaded).game)
    assert [site.name for site in view.sites if site.hex == home] == ["Mudville"]
    for name in (old, "mudville", f"{home:04d}"):
        assert "<h1><bdi>Mudville" in signed_in.get(url(loaded, "notes/"), {"name": name}).text
    save(signed_in, loaded, "hex", home, called="")
    assert f"came to {old}" in signed_in.get(url(loaded)).text


def test_a_mention_links_to_the_notes(loaded, signed_in):
    EntryFactory(campaign=loaded.campaign, text="Ask [[Old Nance]], not `[[this]]`.")
    page = signed_in.get(url(loaded)).text
    assert f'href="{url(loaded, "notes/")}?name=Old+Nance"' in page and "<code>[[this]]" in page
    assert "no note on" in signed_in.get(url(loaded, "notes/?name=Old+Nance")).text


def test_the_main_quest_says_where_it_leads(loaded, signed_in):
    lair = loaded.game.world.lairs[0]
    shown = signed_in.get(url(loaded, "notes/")).context["threads"]["shown"]
    (thread,) = (each for each in shown if each.ref == "quest/tale")
    assert (thread.hex, flowing(f"from {lair.name}") in thread.facts) == (lair.hex, True)
