import re
from html import unescape

import pytest

from game.journal import tools
from game.journal.models import Entry, Note, Share
from game.journal.names import rename
from rules.campaign.fog import knows
from rules.text.mentions import joined, mention
from tests.factories import EntryFactory
from tests.game.journal.stories import happen, url


@pytest.fixture
def long(loaded):
    """Forty days of three lines each, numbered from 3."""
    for day in range(1, 41):
        happen(loaded, day, *(f"Step {day * 3 + each}." for each in range(3)), day=day)
    return loaded


def steps(page):
    return [int(number) for number in re.findall(r"Step (\d+)\.", re.sub("</?mark>", "", page.text))]


def turn_pages(client, address, query, rel):
    while query is not None:
        page = client.get(address + query)
        yield steps(page)
        link = re.search(rf'href="([^"]*)" rel="{rel}"', page.text)
        query = link and unescape(link[1])


def test_turning_pages_either_way_shows_every_line_once_and_splits_no_day(long, signed_in):
    back = list(turn_pages(signed_in, url(long), "", "prev"))[::-1]
    onward = list(turn_pages(signed_in, url(long), "?start=0.0", "next"))
    for pages in (back, onward):
        assert [step for page in pages for step in page] == list(range(3, 123))
        assert len(pages) == 3 and all(page[0] % 3 == 0 for page in pages)


def test_a_day_longer_than_a_page_is_paged_too(loaded, signed_in):
    happen(loaded, 1, *(f"Step {number}." for number in range(120)))
    pages = turn_pages(signed_in, url(loaded), "?start=0.0", "next")
    assert [step for page in pages for step in page] == list(range(120))


def test_jumping_to_a_day_or_a_place(long, signed_in):
    assert steps(signed_in.get(url(long), {"day": 7}))[0] == 21
    beyond = signed_in.get(url(long), {"day": 999})
    assert steps(beyond) == [120, 121, 122] and "nothing for day 999" in beyond.text
    Entry.objects.filter(day=5).update(hex=306)
    assert steps(signed_in.get(url(long), {"hex": 306})) == [15, 16, 17]


def test_story_only_leaves_out_the_tools_and_the_folds(loaded, signed_in):
    tools.ask_oracle(loaded.campaign, "Is it locked?", "even")
    everything, story = (signed_in.get(url(loaded), {"show": show}).text for show in ("everything", "story"))
    assert "Is it locked?" in everything and 'class="fold"' in everything
    assert "Is it locked?" not in story and 'class="fold"' not in story


@pytest.mark.parametrize(
    ("query", "found"),
    [("BELL miller", [1]), ("bell", [1, 2]), ("%", [2]), ("_", []), ("élan", [3]), ("Mudville", [4])],
)
def test_search_finds_entries_with_every_word(loaded, signed_in, query, found):
    happen(loaded, 1, "Step 1. The miller's bell.", "Step 2. 100% bell.")
    EntryFactory(campaign=loaded.campaign, text="Step 3. Élan!")
    happen(loaded, 2, joined(["Step 4. Came to ", mention("place/0101", "Draycross"), "."]))
    rename(loaded.campaign, "place/0101", "Mudville")
    assert steps(signed_in.get(url(loaded), {"q": query})) == found


@pytest.mark.parametrize("query", ["day=x", "day=" + "9" * 30, "hex=-1", "at=1", "show=no", "q=%00"])
def test_a_bad_address_is_refused_in_words(loaded, signed_in, query):
    assert signed_in.get(f"{url(loaded)}?{query}").status_code == 422


def test_nobody_else_can_read_or_change_anything(loaded, other_client, client):
    entry = EntryFactory(campaign=loaded.campaign, text="Mine.")
    sent = {"text": "Theirs.", "tool": "oracle", "action": "share", "about": "person", "name": "Spy"}
    rows = list(Entry.objects.values())
    readable = ["journal/", f"journal/{entry.pk}/", "journal/share/", "notes/"]
    for stranger, status in [(other_client, 404), (client, 302)]:
        for rest in [*readable, "journal/dice/", "journal/print/", "journal.md"]:
            assert stranger.get(url(loaded, rest)).status_code == status
        for rest in [*readable, "journal/tools/", f"journal/{entry.pk}/hide/"]:
            assert stranger.post(url(loaded, rest), sent).status_code == status
    assert list(Entry.objects.values()) == rows
    assert not Share.objects.exists() and not Note.objects.exists()


def test_the_read_only_link_shows_the_story_and_the_explored_map_alone(loaded, signed_in, client):
    EntryFactory(campaign=loaded.campaign, text="Ask [[Old Nance]].")
    Entry.objects.filter(pk=EntryFactory(campaign=loaded.campaign, text="Regrets.").pk).update(hidden=True)
    signed_in.post(url(loaded, "notes/"), {"about": "person", "name": "Old Nance", "text": "A private note."})
    assert "The link is off" in signed_in.get(url(loaded, "journal/share/")).text
    assert not Share.objects.exists()

    signed_in.post(url(loaded, "journal/share/"), {"action": "share"})
    link = Share.objects.get().get_absolute_url()
    page, game = unescape(client.get(link).text), loaded.game

    assert "Ask Old Nance." in page and 'class="map map-whole"' in page
    premise = " ".join(event.text for event in game.recent)
    unknown = [site.name for site in game.sites if not knows(game, site.hex) and site.name not in premise]
    assert unknown
    for secret in [
        "Regrets",
        "private note",
        "/campaigns/",
        "<form",
        "maud",
        game.campaign.secret,
        *unknown,
    ]:
        assert secret not in page
    assert client.post(link, {"text": "Hello."}).status_code == 405


def test_a_revoked_link_stays_dead(loaded, signed_in, client):
    signed_in.post(url(loaded, "journal/share/"), {"action": "share"})
    link = Share.objects.get().get_absolute_url()
    for action in ("revoke", "share"):
        signed_in.post(url(loaded, "journal/share/"), {"action": action})
        assert client.get(link).status_code == 404
    assert client.get(Share.objects.get().get_absolute_url()).status_code == 200


@pytest.mark.parametrize("page", ["", "journal/"])
def test_what_the_tools_say_in_a_row_shares_one_aside(loaded, signed_in, page):
    for dice in ("d1", "2d1"):
        tools.roll_freely(loaded.campaign, dice)
    EntryFactory(campaign=loaded.campaign, text="So be it.")
    tools.roll_freely(loaded.campaign, "3d1")
    _, first, second = signed_in.get(url(loaded, page)).text.split('class="tools"')
    assert first.index(">d1<") < first.index(">2d1<") < first.index("So be it.")
    assert ">3d1<" in second
