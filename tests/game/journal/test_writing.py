from types import SimpleNamespace

import pytest

from game.journal import tools, writing
from game.journal.markdown import as_html
from game.journal.models import MAX_TEXT, Entry
from game.play.moves import undo_move
from rules.story.oracle.tables import Row, Table, roll_table
from tests.game.campaigns import move, reopen
from tests.game.journal.stories import HIT, HTMX, happen, texts, url


@pytest.fixture
def faces(monkeypatch):
    """Faces put in this list are what the tools roll."""
    waiting = []
    monkeypatch.setattr(tools, "CHANCE", SimpleNamespace(randint=lambda low, high: waiting.pop(0)))
    return waiting


def edit(client, loaded, entry, text):
    sent = {"text": text, "seen": writing.fingerprint(entry.text)}
    return client.post(url(loaded, f"journal/{entry.pk}/"), sent, follow=True)


def test_writing_is_not_a_move(loaded, signed_in):
    page = signed_in.post(url(loaded), {"text": "A *fine* morning."}, follow=True)
    signed_in.post(url(loaded, "journal/tools/"), {"tool": "oracle"})
    assert "A <em>fine</em> morning." in page.text
    after = reopen(loaded).campaign
    assert (after.revision, after.undoable, after.state) == (0, 0, loaded.campaign.state)


def test_writing_goes_in_at_any_point(loaded, signed_in):
    happen(loaded, 1, "One.", "Two.")
    happen(loaded, 2, "Three.", day=2)
    signed_in.post(url(loaded), {"text": "Between.", "after": Entry.objects.get(text="One.").pk})
    assert texts(loaded) == ["One.", "Between.", "Two.", "Three."]
    assert Entry.objects.get(text="Between.").day == 1


def test_an_entry_sent_twice_is_written_once(loaded, signed_in):
    for _ in range(2):
        signed_in.post(url(loaded), {"text": "Once.", "ticket": "one"})
    assert texts(loaded) == ["Once."]


def test_what_the_player_adds_follows_the_hero_through_a_night_that_left_no_line(loaded):
    def days():
        return list(
            loaded.campaign.entries.filter(kind__in=["writing", "dice"]).values_list("day", flat=True)
        )

    def undo():
        undo_move(loaded, str(reopen(loaded).campaign.revision))

    # As a night on the march does, by points or watches.
    move(loaded, "inn")
    loaded.campaign.entries.filter(turn__gt=0).delete()
    writing.write(loaded.campaign, "Sore feet.")
    tools.roll_freely(loaded.campaign, "d6")
    assert days() == [1, 1]

    move(loaded, "inn")
    writing.write(loaded.campaign, "Better.")
    assert days() == [1, 1, 2]
    undo()
    assert days() == [1, 1, 1]
    undo()
    assert days() == [0, 0, 0]
    assert texts(loaded) == ["Sore feet.", "Better."]


def test_the_play_page_gets_the_latest_lines_back(loaded, signed_in):
    reply = signed_in.post(url(loaded), {"text": "Hello.", "back": "play"}, headers=HTMX).text
    assert 'id="latest"' in reply and "hx-swap-oob" in reply and "Hello." in reply
    assert signed_in.post(url(loaded), {"text": "Again.", "back": "play"}).url == url(loaded, "#chronicle")


@pytest.mark.parametrize(("text", "reason"), [("x" * (MAX_TEXT + 1), "at most 20,000"), (" ", "be empty")])
def test_a_refused_entry_says_why_and_is_handed_back(loaded, signed_in, text, reason):
    page = signed_in.post(url(loaded), {"text": text})
    assert page.status_code == 422
    assert reason in page.text and f"{text}</textarea>" in page.text
    assert texts(loaded) == []


def test_an_edit_can_be_taken_back(loaded, signed_in):
    entry = writing.write(loaded.campaign, "First thoughts.")
    edit(signed_in, loaded, entry, "Second thoughts.")
    assert texts(loaded) == ["Second thoughts."]
    assert 'name="text" value="First thoughts."' in signed_in.get(url(loaded, f"journal/{entry.pk}/")).text


def test_the_first_wording_is_kept_however_many_follow(loaded):
    line = happen(loaded, 1, "Fought.")
    for number in range(30):
        line = writing.revise(loaded.campaign, line.pk, f"Try {number}.", writing.fingerprint(line.text))
    assert line.earlier == ["Fought.", *(f"Try {number}." for number in range(10, 29))]


def test_two_edits_of_one_entry_are_both_kept(loaded, signed_in):
    entry = writing.write(loaded.campaign, "Start.")
    happen(loaded, 1, "Later.")
    edit(signed_in, loaded, entry, "From one tab.")
    page = edit(signed_in, loaded, entry, "From another.")
    assert texts(loaded) == ["From one tab.", "From another.", "Later."]
    assert "an entry of its own" in page.text


def test_rewording_a_line_that_has_been_undone_keeps_the_words(loaded, signed_in):
    line = happen(loaded, 1, "Fought.")
    Entry.objects.filter(pk=line.pk).delete()
    edit(signed_in, loaded, line, "Fought like a lion.")
    assert texts(loaded) == ["Fought like a lion."]


def test_deleted_writing_can_be_put_back_or_destroyed(loaded, signed_in):
    hide = url(loaded, f"journal/{writing.write(loaded.campaign, 'Regrets.').pk}/hide/")
    signed_in.post(hide, {"action": "destroy"})
    page = signed_in.post(hide, {"action": "hide"}, follow=True).text
    assert "Regrets." not in page and "Put it back" in page
    assert "Regrets." in signed_in.get(url(loaded), {"show": "removed"}).text
    assert "Regrets." in signed_in.post(hide, {"action": "restore"}, follow=True).text
    for action in ("hide", "destroy"):
        signed_in.post(hide, {"action": action})
    assert not Entry.objects.filter(text="Regrets.").exists()


def test_a_line_keeps_its_dice_when_reworded_and_hidden(loaded, signed_in):
    line = happen(loaded, 1, HIT, "Fought.")
    edit(signed_in, loaded, line, "Fought like a lion.")
    for action in ("hide", "destroy"):
        signed_in.post(url(loaded, f"journal/{line.pk}/hide/"), {"action": action})
    assert texts(loaded) == []
    assert "Rolled 2, 5" in signed_in.get(url(loaded, f"journal/{line.pk}/")).text


@pytest.mark.parametrize(
    ("sent", "rolled", "logged"),
    [
        ({"tool": "oracle", "question": "Locked?", "likelihood": "likely"}, [3, 1], "Locked?\nYes, but…"),
        ({"tool": "oracle", "question": "Locked?", "likelihood": "even"}, [3, 6], "Locked?\nNo, and…"),
        ({"tool": "spark", "table": "action"}, [1, 1], "Action\nSmuggle"),
        ({"tool": "dice", "dice": "3d6 + 1"}, [4, 2, 6], "3d6+1\n13"),
    ],
)
def test_each_tool_logs_its_result(loaded, signed_in, faces, sent, rolled, logged):
    faces += rolled
    page = signed_in.post(url(loaded, "journal/tools/"), sent, follow=True)
    assert loaded.campaign.entries.last().text == logged
    assert f"<bdi>{logged.splitlines()[1]}</bdi>" in page.text


@pytest.mark.parametrize("sent", [{"tool": "dice", "dice": "<b>"}, {"tool": "dice", "dice": "999d6"}, {}])
def test_a_tool_refuses_nonsense_and_logs_nothing(loaded, signed_in, sent):
    count = Entry.objects.count()
    reply = signed_in.post(url(loaded, "journal/tools/"), sent, headers=HTMX)
    assert (reply.status_code, Entry.objects.count()) == (422, count)
    assert reply.text and "<" not in reply.text


def test_another_apps_table_can_be_logged(loaded, faces):
    faces.append(2)
    table = Table("Smells", "d2", (Row(1, 1, "Tar"), Row(2, 2, "Wet dog")))
    assert tools.log_table_roll(loaded.campaign, roll_table(table, tools.CHANCE)).text == "Smells\nWet dog"


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("[x](javascript:alert(1))", "<a"),
        ("![x](/picture.png)", "<img"),
        ("<script>a</script>", "<script"),
        ("[[<b>]]", "<b>"),
        ("| a |\n|--:|\n| 1 |", "style="),
        ("# Big", "<h1"),
    ],
)
def test_markdown_stays_within_bounds(text, absent):
    assert absent not in as_html(text, "/notes/")
