"""Double clicks, lost replies, hung requests and refusals, as a player meets them."""

import pytest
from playwright.sync_api import expect

from game.campaigns.models import Campaign
from tests.browser.playing import after, press, revision, scene, sign_up
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen
from tests.server import PASSWORD


@pytest.fixture
def page_at(signed_in_page, live_server):
    def open_page(path):
        signed_in_page.goto(live_server.url + path)
        return signed_in_page

    return open_page


def slow_double_click(page, button, between):
    """The reply to the first click is in before the second."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        between()


def test_a_double_click_asks_once_and_the_same_words_twice_are_two_entries(page_at, user):
    loaded = CampaignFactory(owner=user)
    page, entries = page_at(loaded.campaign.get_absolute_url()), loaded.campaign.entries
    box = page.locator("#chronicle textarea")
    box.fill("Anybody in?")
    page.locator("#oracles > summary").click()
    slow_double_click(page, page.locator("[value=likely]"), lambda: expect(box).to_have_value(""))
    for _ in range(2):
        box.fill("Knock.")
        box.press("Control+Enter")
        expect(box).to_have_value("")
    assert (entries.filter(kind="oracle").count(), entries.filter(text="Knock.").count()) == (1, 2)


def test_a_write_whose_reply_was_lost_is_stored_once_after_a_move_and_a_reload(page_at, user):
    loaded = CampaignFactory(owner=user)
    page = page_at(loaded.campaign.get_absolute_url())
    box = page.locator("#chronicle textarea")
    page.route("**/journal/", lambda route: (route.fetch(), route.abort()), times=1)
    box.fill("Knock.")
    box.press("Control+Enter")
    expect(page.locator("#alert")).to_contain_text("connection was lost")
    press(page, "inn")
    page.reload()
    box.press("Control+Enter")
    expect(box).to_have_value("")
    assert loaded.campaign.entries.filter(text="Knock.").count() == 1


def test_a_hung_move_says_so_and_trying_again_makes_it_once(page_at, user):
    loaded = CampaignFactory(owner=user)
    page = page_at(loaded.campaign.get_absolute_url())
    assert page.evaluate("htmx.config.timeout") > 0
    page.evaluate("htmx.config.timeout = 2600")
    page.route(page.url, lambda route: route.fetch(), times=1)
    page.click("[value=market]")
    expect(page.locator("#alert")).to_contain_text("Still waiting")
    page.wait_for_selector("#alert:has-text('did not answer')")
    press(page, "market")
    expect(page.locator("#alert, #stage .notice")).to_have_text([""])
    assert reopen(loaded).campaign.revision == 1


def test_going_back_to_roll_again_rolls_again(page_at):
    page = page_at("/characters/new/")
    for _ in range(2):
        page.get_by_role("button", name="Roll me a hero").dblclick()
        page.wait_for_selector("#stage")
        page.go_back()
    assert Campaign.objects.count() == 2


def test_a_refusal_is_in_view_on_a_phone_even_if_its_field_is_folded_away(page_at):
    page = page_at("/characters/new/")
    page.set_viewport_size({"width": 360, "height": 640})
    fold, width = page.get_by_text("The world and its house rules"), page.locator("[name=width]")
    page.fill("[name=name]", "Maud")
    fold.click()
    width.fill("999")
    fold.click()
    page.get_by_role("button", name="Begin").click()
    expect(width).to_be_focused()
    page.get_by_role("button", name="Roll me a hero").click()
    expect(page.locator(".errorlist")).to_be_in_viewport()


def test_a_refusal_is_in_view_without_javascript(browser, live_server):
    page = browser.new_context(java_script_enabled=False, viewport={"width": 360, "height": 640}).new_page()
    sign_up(page, live_server.url)
    page.get_by_role("link", name="Build one").click()
    page.get_by_text("The world and its house rules").click()
    page.fill("[name=width]", "999")
    page.get_by_role("button", name="Roll me a hero").click()
    expect(page.locator(".errorlist")).to_be_focused()
    assert 0 < page.locator(".errorlist").bounding_box()["y"] < 640
    page.context.close()


def test_an_edit_outlasts_its_login(page_at, user, check_accessible):
    loaded = CampaignFactory(owner=user)
    page = page_at(f"{loaded.campaign.get_absolute_url()}edit/")
    page.set_viewport_size({"width": 360, "height": 640})
    page.fill("[name=name]", "Moll the Bold")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("What you typed")).to_have_value("Moll the Bold")
    check_accessible(page)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Log in in a new tab").click()
    opened.value.get_by_label("Username").fill("maud")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_role("button", name="Log in").click()
    opened.value.wait_for_url("**/characters/")
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("#sheet h2")).to_have_text("Moll the Bold")


def test_enter_records_no_real_die(page_at, user):
    loaded = CampaignFactory(owner=user, rules__real_dice=True)
    move(loaded, "rule-fight", foes=["orc"])
    move(loaded, "fight")
    while loaded.game.rewind and loaded.game.rewind.question:
        move(loaded, "answer:6")
    page, asked = page_at(loaded.campaign.get_absolute_url()), []
    press(page, "attack")
    for face in "45":
        before = int(revision(page))
        asked.append(page.locator("#stage h1").inner_text())
        page.keyboard.press("Enter")
        after(page, lambda face=face: page.keyboard.press(face))
        assert int(revision(page)) == before + 1
    assert asked[0] != asked[1]
    assert next(event.roll.faces for event in reopen(loaded).game.recent if event.roll) == (4, 5)


def test_a_run_of_clicks_stops_at_an_ending(page_at, user):
    loaded = CampaignFactory(owner=user, hero__xp_earned=3)
    move(loaded, "retire")
    page = page_at(loaded.campaign.get_absolute_url())
    onward = page.locator("[value='successor:wizard']")
    # Stands in for the last click of a fight, on a button that was where this one is.
    onward.evaluate("(button) => button.addEventListener('click', (e) => e.preventDefault(), {once: true})")
    page.evaluate("document.addEventListener('submit', () => (window.sent = true), true)")
    onward.hover()
    for _ in range(4):
        page.mouse.down()
        page.mouse.up()
    page.locator("#stage h1").click()
    page.keyboard.press("1")
    assert (page.evaluate("window.sent"), scene(page)) == (None, "victory")
    press(page, "successor:wizard")
