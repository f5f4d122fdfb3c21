import json
import re
from html import unescape
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from game.campaigns.models import Campaign
from game.journal import tools
from game.journal.models import Entry, Share
from game.journal.portable import as_portable, plain
from rules.engine.events import Event, Roll
from tests.factories import CampaignFactory, EntryFactory, PersonFactory
from tests.game.journal.stories import AWKWARD, HIT, MISS, body, happen, url, wander

# As a note-taking program would read the file, with HTML allowed.
READER = MarkdownIt("commonmark")


def test_markdown_has_front_matter_days_prose_and_lonelog(loaded, signed_in):
    happen(loaded, 1, Event("roll", "Weather", roll=Roll((3,), 3)), MISS)
    happen(loaded, 2, HIT, Event("note", "It falls."), PersonFactory(called="A|B]"), "Beat a goblin.")
    EntryFactory(campaign=loaded.campaign, text="It had *my* hat.")
    response = signed_in.get(url(loaded, "journal.md"))
    text = body(response)

    assert response.streaming and text.startswith(f'---\ntitle: "{loaded.campaign.title}"\n')
    assert (
        f"### S2 *Day 1: {loaded.game.place_name}*\n\n"
        "Beat a goblin.\n\n"
        "```lonelog\n"
        "@ Beat a goblin.\n"
        "tbl: Weather d6=3 -> 3\n"
        "d: Dodge the goblin d6=1 vs 4 -> Fail\n"
        "[N:A/B)]\n"
        "d: Attack the goblin 2d6 (2, 5)=5 vs 4 -> Success\n"
        "=> It falls.\n"
        "```\n\n"
        "It had *my* hat.\n\n"
    ) in text


def test_a_roll_on_a_table_ends_in_its_row(loaded, signed_in):
    treasure, gold = (Event("roll", name, roll=Roll((2, 4), 4)) for name in ("Treasure", "Gold"))
    happen(
        loaded, 1, treasure, Event("note", "Coins."), gold, Event("note", "4 gold."), Event("note", "Heavy.")
    )
    assert ("tbl: Treasure 2d6 (2, 4)=4 -> Coins.\ntbl: Gold 2d6 (2, 4)=4 -> 4 gold.\n=> Heavy.\n") in body(
        signed_in.get(url(loaded, "journal.md"))
    )


def test_tools_are_written_in_lonelog(loaded, signed_in):
    tools.ask_oracle(loaded.campaign, "Locked?", "even")
    tools.roll_freely(loaded.campaign, "2d1+1")
    text = body(signed_in.get(url(loaded, "journal.md")))
    assert re.search(r"\n\? Locked\?\n-> (Yes|No).* \(d6=\d vs 4, twist d6=\d\)\n", text)
    assert "\nd: 2d1+1=3 (1, 1) -> 3\n" in text


def test_tags_and_tools_are_not_put_under_the_next_line(loaded, signed_in):
    happen(loaded, 1, HIT, "Took a job.", PersonFactory(called="Nan"))
    tools.roll_freely(loaded.campaign, "d1")
    happen(loaded, 2, Event("note", "It rains."), "Set out.")
    text = body(signed_in.get(url(loaded, "journal.md")))
    assert "Success\n[N:Nan]\nd: d1=1 -> 1\n@ Set out.\n=> It rains.\n" in text


def test_the_story_alone_has_no_fences(loaded, signed_in):
    happen(loaded, 1, HIT, "Beat a goblin.")
    tools.ask_oracle(loaded.campaign, "Locked?", "even")
    happen(loaded, 2, MISS, "Slept.")
    EntryFactory(campaign=loaded.campaign, text="It had *my* hat.")
    text = body(signed_in.get(url(loaded, "journal.md?show=story")))
    assert "\n\nBeat a goblin. Slept.\n\nIt had *my* hat.\n\n" in text
    assert "```" not in text and "Locked?" not in text


def test_small_print_says_a_repeated_thing_once(loaded, signed_in):
    happen(loaded, 1, *[Event("note", "You buy food.")] * 3, MISS, "Shopped.")
    page = body(signed_in.get(url(loaded, "journal/print/?show=everything")))
    assert ">You buy food (3 times). Dodge the goblin [1], needing 4.<" in page


@pytest.mark.parametrize("rest", ["journal.md", "journal/print/?show=everything"])
def test_a_hidden_line_leaves_its_dice_and_deleted_writing_leaves_nothing(loaded, signed_in, rest):
    happen(loaded, 1, HIT, "Fought badly.")
    EntryFactory(campaign=loaded.campaign, text="Regrets.")
    Entry.objects.filter(turn=1).update(hidden=True)
    happen(loaded, 2, "Slept.")
    text = body(signed_in.get(url(loaded, rest)))
    assert HIT.text in text and "Fought badly" not in text and "Regrets" not in text


def test_every_line_of_a_played_campaign_reaches_both_exports(user, signed_in):
    loaded = CampaignFactory(owner=user, hero__base_vitality=30)
    wander(loaded, 40)
    lines = [entry.text for entry in loaded.campaign.entries.filter(kind="line")]
    read = unescape(READER.render(body(signed_in.get(url(loaded, "journal.md")))))
    printed = unescape(body(signed_in.get(url(loaded, "journal/print/?show=everything"))))
    assert lines and all(line in read and line in printed for line in lines)
    assert "map-whole" in printed and "Character sheet of" in printed


@pytest.mark.parametrize(
    "text",
    [AWKWARD, "# a", "- a", "+ a", "1. a", "12) a", "> a", "---", "*a* _b_ `c` [d](e) &amp; ~~f~~", "a\\"],
)
def test_plain_text_reads_back_unchanged(text):
    (inline,) = [token for token in READER.parse(plain(text)) if token.type == "inline"]
    assert [(child.type, child.content) for child in inline.children] == [("text", text)]


@pytest.mark.parametrize(
    "text", ["<b>x</b>", "<div>\nx", "\\\\<b>", "`a\nb` <b> `c`", "```\nopen", "~~~~\nopen"]
)
def test_an_entry_brings_no_tags_and_swallows_no_heading(text):
    html = READER.render(f"{as_portable(text)}\n\n## Day 2")
    assert "<h2>Day 2</h2>" in html and "<b>" not in html and "<div>" not in html


def test_markdown_without_tags_is_exported_as_written():
    text = "1 < 2, `<b>` and\n\n```\n<i>\n```"
    assert as_portable(text) == text


@pytest.mark.parametrize(
    ("text", "exported"),
    [
        ("<b> and `<i>`", "\\<b> and `<i>`"),
        ("``a ` <i>\n<u>`` <b>", "``a ` <i>\n<u>`` \\<b>"),
        ("<div>\n`<i>`", "\\<div>\n`<i>`"),
        ("> - `a<b` <b>\n\n    <i>", "> - `a<b` \\<b>\n\n    <i>"),
        ("\\`<b>` <https://a.example>", "\\`\\<b>` <https://a.example>"),
        # A reader would take the second line for HTML before it looked for code.
        ("`a\n<div>`", "```\n`a\n<div>`\n```"),
    ],
)
def test_only_tags_outside_code_are_escaped(text, exported):
    assert as_portable(text) == exported


@pytest.fixture
def awkward(user, signed_in):
    """A campaign with awkward text in every place that takes any."""
    loaded = CampaignFactory(owner=user, hero__name=AWKWARD[:40])
    Campaign.objects.update(title=AWKWARD)
    home = loaded.game.campaign.hex
    happen(loaded, 1, Event("note", AWKWARD), PersonFactory(called=AWKWARD), AWKWARD)
    EntryFactory(campaign=loaded.campaign, text=AWKWARD)
    tools.ask_oracle(loaded.campaign, AWKWARD, "even")
    for about, name in [("hex", home), ("thread", AWKWARD)]:
        signed_in.post(
            url(loaded, "notes/"), {"about": about, "name": name, "called": AWKWARD, "text": AWKWARD}
        )
    return loaded


def test_awkward_text_stays_text_on_every_page(awkward, signed_in):
    entries = [f"journal/{entry.pk}/" for entry in Entry.objects.filter(turn=1).exclude(kind="tag")]
    home = awkward.game.campaign.hex
    pages = ["", "journal/", "journal/?q=dragon+<img", "journal/print/?show=everything", "notes/", *entries]
    addresses = [url(awkward, rest) for rest in [*pages, f"notes/?hex={home}", f"journal/?hex={home}"]]
    for address in [*addresses, Share.objects.create(campaign=awkward.campaign).get_absolute_url()]:
        page = body(signed_in.get(address))
        assert "<img" not in page and AWKWARD in unescape(page), address


def test_awkward_text_survives_markdown_under_a_legal_file_name(awkward, signed_in):
    response = signed_in.get(url(awkward, "journal.md"))
    _, front, text = body(response).split("---\n", 2)
    assert json.loads(front.splitlines()[0].removeprefix("title: ")) == AWKWARD
    html = READER.render(text)
    assert "<img" not in html
    for tag in ("h1", "p", "h3"):
        assert f"<{tag}>{AWKWARD}</{tag}>" in unescape(html)
    name = unquote(response["Content-Disposition"].partition("=")[2].removeprefix("utf-8''")).strip('"')
    assert re.fullmatch(r"[\w-]+\.md", name)
