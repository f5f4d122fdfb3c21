import re
from datetime import timedelta
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from game.campaigns.models import Campaign
from game.journal.book import chapters
from game.journal.book.chapters import Contents
from game.journal.book.vault import legal_name
from game.journal.chronicle import strike_out
from game.journal.models import ChapterShare, Entry
from game.journal.names import rename
from rules.engine.events import Event
from rules.story.book.sentences import split, with_subject
from rules.text.mentions import joined, mention
from tests.factories import EntryFactory, NoteFactory, PersonFactory
from tests.game.archive.files import bring_in, export
from tests.game.campaigns import move, reopen
from tests.game.journal.stories import AWKWARD, HIT, body, happen, url


def line(text, code, **values):
    return Event("line", text, code=code, values=values)


def read(client, address):
    """The words of the chapter."""
    page = body(client.get(address))
    told = re.search(r'<div class="telling">.*?</article>', page, re.DOTALL)[0]
    return " ".join(unescape(re.sub("<[^>]*>", "", told)).split())


def titles(loaded):
    contents = Contents(loaded.campaign, reopen(loaded).game)
    return [contents.title(chapter) for chapter in contents]


def expedition(loaded, first_turn, code="travel.crossed"):
    """Forty lines in a dungeon, and home."""
    dungeon = next(site.hex for site in loaded.game.sites if site.kind == "dungeon")
    happen(
        loaded,
        first_turn,
        *(line(f"Walked mile {first_turn}-{at}.", code) for at in range(40)),
        day=first_turn,
    )
    loaded.campaign.entries.filter(turn=first_turn).update(hex=dungeon)
    happen(
        loaded, first_turn + 1, line(f"Came home {first_turn}.", code and "arrival.town"), day=first_turn + 1
    )


@pytest.mark.parametrize(
    ("subject", "told"),
    [("she", "she was cold, and was glad of it."), ("they", "they were cold, and were glad of it.")],
)
def test_a_line_is_given_its_subject(subject, told):
    assert with_subject("Was cold, and was glad of it.", subject) == told


def test_sentences_part_after_a_name():
    assert split(joined(["Beat ", mention("person/nan", "Nan"), ". It rained."])) == [
        "Beat Nan.",
        "It rained.",
    ]


def test_the_premise_and_turning_points_are_told_and_routine_is_folded(loaded, signed_in):
    signed_in.post(url(loaded, "hero/"), {"pronouns": "she"})
    found = Event("tale", "The orb hums.", code="tale.token-found")
    happen(
        loaded, 1, line("Crossed a moor.", "travel.crossed"), line("Found coins.", "treasure.found", gold=61)
    )
    happen(loaded, 2, line("Beat two wolves.", "fight.won-swift", foes=("monster/wolf",) * 2))
    happen(loaded, 3, line("Tamed a comet.", "some-module.deed"))
    happen(loaded, 4, found, line("Took the orb.", "tale.token-taken", token="the orb"))
    told = read(signed_in, url(loaded, "journal/?chapter=1"))
    assert loaded.game.recent[0].text in told
    assert "Maud tamed a comet. She took the orb. The orb hums." in told
    assert "moor" not in told and "Along the way: two wolves and 61 gold." in told


def test_a_code_that_the_book_does_not_know_is_told_and_never_twice(loaded, signed_in):
    signed_in.post(url(loaded, "journal/chapter/"), {"action": "end"})
    for turn in (1, 2):
        happen(loaded, turn, line("Tamed a comet.", "some-module.deed"))
    signed_in.post(url(loaded, "journal/chapter/"), {"action": "end"})
    happen(loaded, 3, line("Tamed a comet.", "some-module.deed"))
    assert [read(signed_in, url(loaded, f"journal/?chapter={n}")).count("a comet") for n in (2, 3)] == [1, 0]


def test_a_star_promotes_a_line(loaded, signed_in):
    entry = happen(loaded, 1, line("Crossed a moor.", "travel.crossed"))
    for action, told in (("star", True), ("unstar", False)):
        signed_in.post(url(loaded, f"journal/{entry.pk}/star/"), {"action": action})
        assert ("crossed a moor" in read(signed_in, url(loaded, "journal/?show=story"))) == told


def test_a_passage_is_kept_once_and_only_from_a_fresh_page(loaded, signed_in):
    for revision in (99, 0, 0):
        signed_in.post(url(loaded, "journal/keep/"), {"revision": revision})
        assert Entry.objects.filter(code="passage.kept").count() == (revision == 0)


def test_keeping_a_passage_sent_again_after_a_move_gets_its_first_answer(loaded, signed_in):
    def send():
        sent, htmx = {"revision": 0, "ticket": "once"}, {"HX-Request": "true"}
        return signed_in.post(url(loaded, "journal/keep/"), sent, headers=htmx, follow=True).text

    first = send()
    type(loaded.campaign).objects.update(revision=1)
    assert send() == first == "Kept in the book."


@pytest.mark.parametrize("bound", [False, True])
def test_a_journal_without_codes_gets_a_chapter_an_expedition_and_loses_no_word(loaded, signed_in, bound):
    for turn in (1, 3, 5):
        expedition(loaded, turn, code="")
    if bound:
        chapters.store_finished(loaded.campaign, loaded.game)
    assert loaded.campaign.chapters.count() == 2 * bound and len(set(titles(loaded))) == 3
    told = [read(signed_in, url(loaded, f"journal/?chapter={number}")) for number in (1, 2, 3)]
    for entry in loaded.campaign.entries.filter(turn__gt=0):
        assert [entry.text in each for each in told] == [(entry.turn - 1) // 2 == at for at in range(3)]


def test_a_title_survives_undo_and_the_campaign_file(loaded, signed_in, other_client):
    for turn in (1, 3):
        expedition(loaded, turn)
    chapters.store_finished(loaded.campaign, loaded.game)
    for number, title in ((1, "First"), (2, "Second")):
        signed_in.post(
            url(loaded, "journal/chapter/"), {"chapter": number, "action": "retitle", "title": title}
        )
    assert titles(loaded) == titles(bring_in(other_client, export(signed_in, loaded))) == ["First", "Second"]
    strike_out(loaded.campaign, 3)
    assert titles(loaded) == ["First", "Second"]


def test_a_shared_chapter_shows_that_chapter_alone_until_it_is_revoked(loaded, signed_in, client):
    EntryFactory(campaign=loaded.campaign, text=f"In the first. {AWKWARD}")
    signed_in.post(url(loaded, "journal/chapter/"), {"action": "end"})
    EntryFactory(campaign=loaded.campaign, text="In the second.")
    NoteFactory(campaign=loaded.campaign, ref="person/hero-0", text="A private note.")
    signed_in.post(url(loaded, "journal/chapter/"), {"chapter": 1, "action": "retitle", "title": AWKWARD})
    signed_in.post(url(loaded, "journal/chapter/"), {"chapter": 1, "action": "share"})
    link = ChapterShare.objects.get().get_absolute_url()
    for query in ("", "?chapter=2", "?start=0.0"):
        page = client.get(link + query).text
        assert "In the first." in page
        assert not any(secret in page for secret in ("In the second", "private note", "/campaigns/", "<img"))
    signed_in.post(url(loaded, "journal/chapter/"), {"chapter": 1, "action": "revoke"})
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("bound", [False, True])
def test_search_forgives_and_reaches_dice_and_notes(loaded, signed_in, bound):
    written = EntryFactory(campaign=loaded.campaign, text="Éowyn took Hob’s hat.")
    happen(loaded, 1, HIT)
    happen(loaded, 2, "Won at last.")
    NoteFactory(campaign=loaded.campaign, original="Nan", text="Keeps Zoë’s goats.")
    for turn in (3, 5):
        expedition(loaded, turn)
    if bound:
        chapters.store_finished(loaded.campaign, loaded.game)

    def found(query):
        return re.sub("</?mark>", "", signed_in.get(url(loaded), {"q": query}).text)

    assert "took Hob" in found("EOWYN hob's") and "took Hob" not in found("eowyn zeppelin")
    assert "Won at last" in found("attack goblin") and "goats" in found("zoe's")
    signed_in.post(url(loaded, f"journal/{written.pk}/"), {"text": "A zeppelin came.", "seen": ""})
    assert "A zeppelin came" in found("zeppelin")


@pytest.mark.parametrize(
    "name", [AWKWARD, "CON", "nul.txt", "Dots...", " ", "a\tb", "x" * 300, "What? #1 ^[a]"]
)
def test_a_name_is_made_legal_on_windows(name):
    legal = legal_name(name)
    assert re.fullmatch(r'[^<>:"/\\|?*\x00-\x1f]{0,60}[^<>:"/\\|?*\x00-\x1f. ]', legal)
    assert legal.partition(".")[0].upper() not in ("CON", "NUL")


def test_every_link_in_the_vault_leads_to_a_file_in_it(loaded, signed_in):
    people = [PersonFactory(called=name, id=f"p{at}") for at, name in enumerate(["Nan", "NAN", AWKWARD])]
    happen(loaded, 1, *people, line(joined(["Greeted ", people[2].name, "."]), "some.deed"))
    EntryFactory(campaign=loaded.campaign, text="[[Nan]] and [[Nobody At All]] went to [[0101]].")
    rename(loaded.campaign, "person/p0", "Nan/Goat")
    vault = ZipFile(BytesIO(b"".join(signed_in.get(url(loaded, "vault.zip")).streaming_content)))
    names = vault.namelist()
    text = "".join(vault.read(name).decode() for name in names if name.endswith(".md"))
    links = set(re.findall(r"(?<!\\)\[\[([^|\]]*)", text))
    assert len({name.casefold() for name in names}) == len(names)
    assert "People/Nan Goat" in links and "Nobody At All" in text
    assert not {link for link in links if link not in names and f"{link}.md" not in names}


def test_lonelog_has_sessions_scenes_and_the_hero(loaded, signed_in):
    text = body(signed_in.get(url(loaded, "journal.md")))
    assert re.search(r"(?ms)^## Session 1$.*^### S1 \*Day 0: [^\n]*\*$.*^\[PC:Maud Ashdown\]$", text)


def test_previously_comes_after_a_day_away_with_the_note_for_next_time(loaded, signed_in):
    signed_in.post(url(loaded, "notes/"), {"about": "thread", "name": "Next time", "text": "Buy rope."})
    assert "Buy rope." not in signed_in.get(url(loaded, "")).text
    Campaign.objects.update(played_at=timezone.now() - timedelta(hours=25))
    assert "Buy rope." in signed_in.get(url(loaded, "")).text


def test_a_night_at_the_inn_asks_a_question(loaded, signed_in):
    assert 'class="question"' not in signed_in.get(url(loaded, "")).text
    move(loaded, "inn")
    assert 'class="question"' in signed_in.get(url(loaded, "")).text


def test_the_roster_names_the_victor_and_both_living_heroes_have_pages(loaded, signed_in):
    loaded.game.hero.xp_earned = 3
    move(loaded, "recruit")
    move(loaded, "join:wizard")
    loaded.game.campaign.seals = frozenset({4})
    move(loaded, "inn")
    facts = {"hero": "person/hero-0", "score": 300}
    happen(loaded, 9, Event("line", "So ended it.", code="tale.ended", values=facts, about=("quest/tale",)))
    roster = signed_in.get("/characters/").text
    assert roster.count("Victor") == 2
    for number, name in enumerate(["Maud Ashdown", loaded.game.hero.name]):
        address = url(loaded, f"hero/?ref=person/hero-{number}")
        page = unescape(signed_in.get(address).text)
        assert address in roster and name in page and ("Victor" in page) == (number == 0)


def test_pronouns_are_chosen_at_creation(signed_in):
    play = signed_in.post("/characters/new/", {"name": "Odo", "pronouns": "he"}).url
    assert 'value="he" selected' in signed_in.get(f"{play}hero/").text


def test_a_line_that_names_the_hero_is_given_no_second_subject(loaded, signed_in):
    text = joined(["Asked why, ", loaded.game.hero_name, " shrugged."])
    happen(loaded, 1, line(text, "opening.past"))
    assert re.search(
        r"(?<![a-z] )Asked why, Maud Ashdown shrugged\.", read(signed_in, url(loaded, "journal/?chapter=1"))
    )


def test_a_chapter_full_of_turning_points_still_follows_somebody(loaded, signed_in):
    tokens = [line(f"Took the orb of {colour}.", "tale.token-taken") for colour in ("red", "green", "blue")]
    happen(loaded, 1, *tokens, *(line(f"Walked mile {at}.", "travel.crossed") for at in range(20)))
    for turn, (who, deed) in enumerate(
        [("tib", "Met"), ("nan", "Fed"), ("nan", "Paid"), ("nan", "Buried")], 2
    ):
        happen(
            loaded, turn, line(f"{deed} {who}.", "scene.line", scene=f"scene/{turn}", person=f"person/{who}")
        )
    told = read(signed_in, url(loaded, "journal/?chapter=1"))
    assert [deed in told for deed in ("fed nan", "paid nan", "buried nan", "met tib")] == [
        True,
        True,
        True,
        False,
    ]


def test_a_test_is_never_told_without_its_result(loaded, signed_in):
    for turn, purpose in enumerate(("Sing", "Hum"), 1):
        text = f"{purpose}. Performing 4+: failure."
        happen(loaded, turn, line(text, "free-test.fell-short", purpose=purpose))
    told = read(signed_in, url(loaded, "journal/?chapter=1"))
    assert "“Sing” did not come off. “Hum” did not come off." in told
