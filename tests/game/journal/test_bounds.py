"""No text makes a page, or takes memory, out of proportion to its length."""

import tracemalloc
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from game.journal.markdown import as_html
from game.journal.models import Share
from game.journal.portable import as_portable
from tests.factories import EntryFactory, NoteFactory
from tests.game.journal.stories import body, url

PADDED_TABLES = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "b\n" * 260 + "\n") * 13
REPEATED_LINK = "[a]: /" + "x" * 10_000 + "\n\n" + "[a]" * 3_300
SWELLING = {
    "padded tables": PADDED_TABLES,
    "a repeated address": REPEATED_LINK,
    "a repeated title": f"[a]: / '{'x' * 2_000}'\n\n" + "[a]" * 600,
    "nested quotations": (">" * 15 + "a\n\n") * 200,
    "nested lists": "- " * 60 + "the bottom",
    "a quotation read again at each level": ">" * 18 + "a\n" * 2_000,
}
MARKS = [*"|->#*_`[]()<&'\"\\\n a1.🐉", "[a]", "[a]: /bbbb\n", "[[a]]", "|-", "\n\n", "- ", "<b>", "```"]
TEXTS = st.lists(st.tuples(st.sampled_from(MARKS), st.sampled_from([1, 1, 2, 40])), max_size=12).map(
    lambda runs: "".join(mark * times for mark, times in runs)
)


@pytest.mark.parametrize("name", SWELLING)
def test_markdown_that_would_swell_is_shown_whole_as_typed(name):
    text = SWELLING[name]
    html = as_html(text)
    assert text in unescape(html) and len(html) < 5 * len(text)


@pytest.mark.parametrize("convert", [as_html, as_portable])
@pytest.mark.parametrize("text", [PADDED_TABLES, REPEATED_LINK], ids=["tables", "link"])
def test_the_parser_stops_before_the_memory_is_spent(convert, text):
    tracemalloc.start()
    convert(f"{text}\n\n<b>")
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 15_000_000


@settings(max_examples=150, derandomize=True, deadline=None)
@given(TEXTS, st.sampled_from([1, 8]))
def test_any_text_renders_to_a_small_multiple_and_exports_without_tags(piece, times):
    text = piece * times
    assert len(as_html(text, "/campaigns/1/notes/").encode()) <= 10 * len(text.encode()) + 1_000
    assert "<b>" not in MarkdownIt("js-default", {"html": True}).render(as_portable(text))


@pytest.mark.parametrize(
    ("text", "tag", "count"),
    [
        ("|a" * 10 + "\n" + "|-" * 10 + "\n" + ("|1" * 10 + "\n") * 50, "<td", 500),
        ("| Who | Owes | Why |\n|-|-|-|\n" + "| Nance |\n" * 300, "<td", 900),
        ("- ale\n" * 1_000, "<li", 1_000),
        ("".join(f"{'  ' * depth}- a\n" for depth in range(9)), "<ul", 9),
        ("[map]: https://a.example/maps/the-vale\n\n" + "See [map]. " * 200, "<a", 200),
        ("[[Нэнс]] " * 500, "<a", 500),
    ],
    ids=["dense table", "short rows", "long list", "deep list", "references", "mentions"],
)
def test_dense_but_honest_markdown_is_laid_out(text, tag, count):
    assert as_html(text, "/campaigns/1/notes/").count(tag) == count


def test_every_page_that_shows_markdown_stays_small(loaded, signed_in):
    EntryFactory(campaign=loaded.campaign, text=REPEATED_LINK)
    NoteFactory(campaign=loaded.campaign, ref="person/own-a", original="a", text=REPEATED_LINK)
    pages = ["", "journal/", "notes/", "notes/?name=a", "journal/print/", "journal.md"]
    shared = Share.objects.create(campaign=loaded.campaign).get_absolute_url()
    for address in [shared, *(url(loaded, rest) for rest in pages)]:
        assert len(REPEATED_LINK) < len(body(signed_in.get(address))) < 200_000, address


def test_a_page_lays_out_only_so_much_and_shows_the_rest_as_typed(loaded, signed_in):
    for number in range(12):
        EntryFactory(campaign=loaded.campaign, text=f"Tally {number}\n\n" + "*a* " * 4_900)
    EntryFactory(campaign=loaded.campaign, text="A **short** one.")
    shared = Share.objects.create(campaign=loaded.campaign).get_absolute_url()
    for address in (shared, f"{shared}?start=0.0", url(loaded, "journal/"), url(loaded, "")):
        page = body(signed_in.get(address))
        # Each costs 9,802 marks and 392 for its length, so four fit in 50,000.
        assert page.count("<em>a</em>") == 4 * 4_900, address
        assert "Tally 11" in page and "<strong>short</strong>" in page
    assert body(signed_in.get(url(loaded, "journal/print/"))).count("<em>a</em>") == 12 * 4_900


def test_a_full_page_of_the_longest_prose_is_all_laid_out(loaded, signed_in):
    paragraph = "We crossed the ford at dawn, and by noon the mule had eaten the map. " * 6 + "*Again.*\n\n"
    for _ in range(50):
        EntryFactory(campaign=loaded.campaign, text=paragraph * 47)
    assert "as-typed" not in body(signed_in.get(url(loaded, "journal/")))
