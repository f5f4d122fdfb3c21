"""The player's own story, through its forms and into its rows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.archive.importing import import_campaign
from game.campaigns import store
from game.journal import lookup, tools
from game.journal.names import rename
from rules.campaign.things import Person
from rules.formats.archive.reading import read_archive
from rules.prompts import prompt
from rules.story.cast import roster
from rules.story.own.opening import Opening
from tests.game.campaigns import move, reopen
from tests.game.play.own.stories import begin

HTMX = {"HX-Request": "true"}
MARKUP = "<i>{x}</i>"


@pytest.fixture
def loaded(user):
    return begin(user, Opening(mode="own", want="Find Maren"), "frame")


@pytest.fixture
def send(signed_in, loaded):
    def post(ruling="", path="story/", headers=None, **fields):
        sent = {f"{ruling}-{name}" if ruling and name != "text" else name: v for name, v in fields.items()}
        sent |= {"ruling": ruling, "revision": reopen(loaded).campaign.revision}
        return signed_in.post(loaded.campaign.get_absolute_url() + path, sent, headers=headers)

    return post


def told(loaded):
    rows = loaded.campaign.entries.filter(turn__gte=1).exclude(kind__in=["tag", "detail"])
    return [entry.code or entry.kind for entry in rows][1:]


def test_undo_takes_back_a_scenes_rewards_and_never_its_words(loaded, send):
    send("gain-or-lose", text="She paid me.", what="gold", amount=9)
    send("place", text="And named a place.", name="Saint Orrin's", note="Muffled bells.")
    assert told(loaded) == ["writing", "own-change.gained", "writing", "own-place.away"]
    send(undo="", text="Or did she?!")
    send(undo="")
    game = reopen(loaded).game
    assert (game.hero.gold, game.campaign.annexes, told(loaded)) == (25, (), ["writing"] * 3)
    assert loaded.campaign.notes.get().text == "Muffled bells."


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_refused_tool_writes_nothing_and_hands_back_all_that_was_typed(loaded, send, headers):
    html = send("swear", headers=headers, text="My oath.", name="Go far", boxes=99).content.decode()
    assert ("My oath.</textarea>" in html, 'value="Go far"' in html, told(loaded)) == (True, True, [])


@pytest.mark.parametrize(
    ("fields", "kinds"),
    [
        ({"text": "Is the gate watched?"}, ["oracle"]),
        ({"text": "3d6+1"}, ["dice"]),
        ({"text": "Why had she gone?"}, ["writing"]),
        ({"text": "Was it late? I thought so. Did she?"}, ["writing"]),
        ({"text": "12"}, ["writing"]),
        ({"text": "Ich klopfe.\nKommt jemand?", "likelihood": "likely"}, ["writing", "oracle"]),
    ],
)
def test_the_one_box_tells_prose_from_a_question_and_from_dice(loaded, send, fields, kinds):
    send(path="journal/", box="", **fields)
    assert told(loaded) == kinds


def test_the_oracle_brings_an_event_on_a_double_no_higher_than_the_tension(loaded, send, monkeypatch):
    send("person", name="Tib")
    for face, eventful in ((2, True), (3, False)):
        monkeypatch.setattr(tools.CHANCE, "randint", lambda low, high, face=face: min(face, high))
        about = tools.ask_oracle(loaded.campaign, "Is it?", "even").about or ()
        assert any(ref.startswith("person/") for ref in about) == eventful


def test_an_alias_links_and_keeps_its_words_through_a_renaming(loaded, send, signed_in):
    send(text="I miss [[Maren|my sister]].")
    send(path="names/", name="Maren", sort="person")
    ref = lookup.find(reopen(loaded), "maren", "person")
    rename(loaded.campaign, ref, "Marenka")
    assert [each.name for each in lookup.completions(reopen(loaded), "mar")] == ["Marenka", "Find Maren"]
    html = signed_in.get(f"{loaded.campaign.get_absolute_url()}notes/", {"ref": ref}).content.decode()
    assert f'?ref={ref.replace("/", "%2F")}">my sister</a>' in html


def test_arriving_shows_the_players_text_and_who_is_there(loaded, send, signed_in):
    send("place", name="Saint Orrin's", note="Muffled bells.")
    (site,) = reopen(loaded).game.campaign.annexes
    send("person", name="Prior Anselm", home=site.hex)
    there = reopen(loaded)
    move(there, "end-scene")
    there.game.campaign.hex = site.hex
    move(there, "tension:1")
    stage = signed_in.get(there.campaign.get_absolute_url()).content.decode().partition('id="sheet"')[0]
    assert ("Muffled bells." in stage, "Prior Anselm" in stage) == (True, True)


def test_all_of_it_stays_text_and_survives_export_and_import(loaded, send, signed_in, user):
    for tool in ("faction", "person", "place", "swear", "clock"):
        send(tool, name=f"{tool} {MARKUP}", note=MARKUP, want=MARKUP, outcome=MARKUP)
    send("gain-or-lose", words=MARKUP, text=f"[[person {MARKUP}|{MARKUP}]]")
    send(spark="event")
    home = loaded.campaign.get_absolute_url()
    for path in ("", "story/", "map/", "notes/", "journal/", "journal/print/", "sheet/", "names/?name=p"):
        html = b"".join(
            getattr(page := signed_in.get(home + path), "streaming_content", None) or [page.content]
        )
        assert (b"&lt;i&gt;" in html, b"<i>{x}" in html) == (True, False), path

    file = b"".join(signed_in.get(f"{home}export.json").streaming_content)
    copy = store.open_campaign(pk=import_campaign(user.pk, read_archive(file)).pk)
    assert copy.game == reopen(loaded).game
    assert store.all_things(copy.campaign) == store.all_things(loaded.campaign)
    assert store.things_from(copy.campaign, "pers", 1)[0].called == f"person {MARKUP}"


def test_a_move_and_completion_fetch_no_more_for_a_crowd(loaded, send, signed_in, monkeypatch):
    def work():
        read = []
        with monkeypatch.context() as patch, CaptureQueriesContext(connection) as queries:
            load = store.saves.load_thing
            patch.setattr(store.saves, "load_thing", lambda *given: read.append(given) or load(*given))
            send("gain-or-lose", headers=HTMX, text="[[Extra 1]] paid.", what="gold")
            signed_in.get(f"{loaded.campaign.get_absolute_url()}names/?name=Ex")
        return len(queries), len(read)

    def crowd(size):
        people = [Person(f"own-{n}", f"Extra {n}") for n in range(size)]
        store.put_things(loaded.campaign, store.dumped_things({each.ref: each for each in people}))

    crowd(20)
    work()
    few = work()
    crowd(500)
    assert work() == few


@pytest.mark.parametrize(("mode", "scene"), [("", "town"), ("own", "town"), ("referee", "own")])
def test_a_name_and_a_mode_are_enough_to_begin(signed_in, user, mode, scene):
    page = signed_in.post("/characters/new/", {"name": "Maud", "mode": mode}, follow=True)
    assert f'data-scene="{scene}"' in page.content.decode()
    assert bool(store.open_campaign(owner=user).game.campaign.plot) == (not mode)


def test_a_vow_from_creation_can_be_given_a_place_and_still_ends_the_story(loaded, send, signed_in):
    send("place", name="Saint Orrin's")
    campaign = reopen(loaded).game.campaign
    (site,), (vow,) = campaign.annexes, campaign.quests
    page = signed_in.get(f"{loaded.campaign.get_absolute_url()}story/", {"tool": "amend", "quest": vow.ref})
    assert 'name="amend-final" checked' in page.content.decode()
    send("amend", quest=vow.ref, goal=site.hex, days=9, final="on")
    (vow,) = reopen(loaded).game.campaign.quests
    assert (vow.goal, vow.deadline, vow.final) == (site.hex, 9, True)


def test_undoing_a_scene_keeps_its_title_and_expectation_as_writing(loaded, send):
    send(move="end-scene")
    send("frame", name="At the gate", expected="The porter lets me in")
    send(undo="")
    assert reopen(loaded).game.stack == []
    writing = loaded.campaign.entries.filter(kind="writing")
    assert [entry.text for entry in writing] == ["“At the gate”. Expected: The porter lets me in."]
    # A scene that the game named had no words of the player's.
    send(undo="")
    send(undo="")
    assert (writing.all().count(), loaded.campaign.entries.filter(code="own-scene.framed").count()) == (1, 0)


def test_a_scenes_expectation_links_names_and_follows_their_renaming(loaded, send):
    send("person", name="Gil Sedge")
    send(move="end-scene")
    send("frame", expected="[[gil sedge]] hides [[Maren|my sister]] from [[Nobody]]")
    ref = lookup.find(reopen(loaded), "Gil Sedge")
    rename(loaded.campaign, ref, "Giles")
    assert prompt(reopen(loaded).game).text.startswith("Expected: Giles hides my sister from Nobody. ")
    assert ref in loaded.campaign.entries.filter(code="own-scene.framed").last().about


@pytest.mark.parametrize("moves", [(), ("frame",)])
def test_those_in_the_street_can_be_linked_whether_or_not_they_have_been_met(user, signed_in, moves):
    loaded = begin(user, Opening(mode="own"), *moves)
    neighbour = next(roster.townsfolk_here(loaded.game))
    signed_in.post(loaded.campaign.get_absolute_url() + "journal/", {"text": f"I ask [[{neighbour.name}]]."})
    assert loaded.campaign.entries.get(kind="writing").about == [neighbour.ref]
    assert neighbour.ref in [each.ref for each in lookup.completions(reopen(loaded), neighbour.name[:3])]


def test_a_scene_offers_to_mark_the_quest_that_it_is_for(loaded, send, signed_in):
    (vow,) = loaded.game.campaign.quests[-1:]
    send(move="end-scene")
    html = send("frame", headers=HTMX, quest=vow.ref).content.decode().partition('id="sheet"')[0]
    assert f'value="mark:{vow.id}"' in html


def test_an_item_typed_with_its_article_keeps_just_the_one(loaded, send):
    send("gain-or-lose", what="item", words="A brass key")
    assert loaded.campaign.entries.get(code="own-change.gained").text == "Gained a brass key."
