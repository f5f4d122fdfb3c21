"""Each way of losing a draft."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from game.journal import chronicle
from game.play.moves import undo_move
from rules.additions import vacant_hexes
from rules.world.dungeons import build_plan
from tests.factories import CampaignFactory, EntryFactory
from tests.game.campaigns import move
from tests.game.journal.stories import happen, texts, url
from tests.server import PASSWORD

DRAFT = "The miller lied.\nTwice."


@pytest.fixture
def loaded(user):
    return CampaignFactory(owner=user)


@pytest.fixture
def play(signed_in_page, live_server, loaded):
    signed_in_page.goto(live_server.url + url(loaded, ""))
    return signed_in_page


def box(page):
    return page.locator("textarea").first


def another_tab(page, address=None):
    tab = page.context.new_page()
    tab.goto(address or page.url)
    return tab


def send(page):
    page.get_by_role("button", name="Write", exact=True).click()


def test_a_draft_survives_a_move_with_its_focus_and_caret(play):
    box(play).press_sequentially("The lied.")
    for _ in "lied.":
        play.keyboard.press("ArrowLeft")
    revision = play.locator("[name=revision]").first
    play.locator("#stage [aria-keyshortcuts=w]").evaluate("button => button.click()")
    expect(revision).to_have_value("1")
    play.keyboard.type("miller ")
    expect(box(play)).to_have_value("The miller lied.")
    expect(box(play)).to_be_focused()


def test_a_draft_survives_a_reload_and_a_closed_tab_until_it_is_sent(play, loaded):
    first = another_tab(play)
    box(first).fill(DRAFT)
    first.reload()
    expect(box(first)).to_have_value(DRAFT)
    first.close()
    play.reload()
    expect(box(play)).to_have_value(DRAFT)

    box(play).press("Control+Enter")
    expect(play.locator("#latest")).to_contain_text("Twice.")
    expect(box(play)).to_have_value("")
    play.reload()
    expect(box(play)).to_have_value("")
    assert texts(loaded) == [DRAFT]


def test_a_draft_survives_an_expired_login(play, loaded):
    box(play).fill(DRAFT)
    Session.objects.all().delete()
    send(play)
    expect(play.locator("#alert")).to_contain_text("login has expired")
    expect(box(play)).to_have_value(DRAFT)

    play.reload()
    play.fill("[name=username]", "maud")
    play.fill("[name=password]", PASSWORD)
    play.keyboard.press("Enter")
    send(play)
    expect(play.locator("#latest")).to_contain_text("Twice.")
    assert texts(loaded) == [DRAFT]


def test_a_draft_survives_a_lost_connection(play, loaded):
    play.context.set_offline(True)
    box(play).fill(DRAFT)
    send(play)
    expect(play.locator("#alert")).to_contain_text("connection was lost")
    play.context.set_offline(False)
    play.reload()
    send(play)
    expect(play.locator("#latest")).to_contain_text("Twice.")
    assert texts(loaded) == [DRAFT]


def test_words_typed_while_an_entry_is_on_its_way_are_kept(play, loaded):
    held = []
    play.route("**/journal/", lambda route: held.append(route))
    box(play).fill("First.")
    box(play).press("Control+Enter")
    play.keyboard.type(" Second.")
    while not held:
        play.wait_for_timeout(10)
    held[0].continue_()
    expect(box(play)).to_have_value("Second.")
    assert texts(loaded) == ["First."]


def test_two_tabs_keep_two_drafts(play):
    box(play).fill("From one tab.")
    second = another_tab(play)
    box(second).fill("From another.")
    play.wait_for_function("() => localStorage.length === 2")
    second.close()
    play.reload()
    expect(box(play)).to_have_value("From one tab.")
    play.get_by_role("button", name="Add it here").click()
    expect(box(play)).to_have_value("From one tab.\n\nFrom another.")


def test_two_tabs_editing_one_entry_keep_both_texts_even_across_a_reload(play, loaded):
    entry = EntryFactory(campaign=loaded.campaign, text="Start.")
    play.goto(f"{play.url}journal/{entry.pk}/")
    second = another_tab(play)
    box(play).fill("From one tab.")
    box(second).fill("From another.")
    play.get_by_role("button", name="Save").click()
    expect(play.locator(".writing")).to_contain_text("From one tab.")
    second.reload()
    second.get_by_role("button", name="Save").click()
    expect(second.locator(".writing")).to_have_count(2)
    assert texts(loaded) == ["From one tab.", "From another."]


def test_a_draft_whose_line_was_undone_is_offered_on_the_play_page(play, loaded):
    line, home = happen(loaded, 1, "Fought."), play.url
    play.goto(f"{home}journal/{line.pk}/")
    box(play).fill("Fought like a lion.")
    chronicle.strike_out(loaded.campaign, 1)
    play.goto(home)
    play.get_by_role("button", name="Add it here").click()
    expect(box(play)).to_have_value("Fought like a lion.")


def test_a_draft_survives_a_dungeon_placed_where_one_was_undone(play, loaded):
    box(play).fill(DRAFT)
    world = loaded.game.world
    placing = {"hex": vacant_hexes(loaded.game)[0], "plan": build_plan(world, world.lairs[0])}
    move(loaded, "place-dungeon", **placing)
    undo_move(loaded, str(loaded.campaign.revision))
    move(loaded, "place-dungeon", **placing)
    play.reload()
    expect(box(play)).to_have_value(DRAFT)
