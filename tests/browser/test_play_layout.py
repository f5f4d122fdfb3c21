"""What stays put on the play screen, and what fits."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import after, press

TWO_ORCS = (("rule-fight", {"foes": ["orc", "orc"]}), ("fight", {}))


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("rules.play.token_hex", lambda size: "layout")


def top(page, selector):
    return page.locator(selector).first.bounding_box()["y"]


@pytest.mark.parametrize("width", [360, 1150, 1280, 1440])
def test_against_two_foes_the_buttons_stay_side_by_side_and_still(playing, width):
    page, _ = playing(*TWO_ORCS, width=width, hero__base_vitality=40)
    left, at = map(page.locator("#stage .primary").bounding_box().get, "xy")
    for _ in range(5):
        # On one spot, as a thumb would. A locator's click may scroll the page itself.
        after(page, lambda: page.mouse.click(left + 20, at + 12))
        assert top(page, "[value=attack]") == top(page, "[value=defensive]") == pytest.approx(at, abs=1)
        expect(page.locator("#stage .dice").first).to_be_in_viewport()


def test_clicking_a_foes_card_makes_it_the_target(playing):
    page, _ = playing(*TWO_ORCS, width=1440, hero__base_vitality=40)
    second = page.locator(".foe").nth(1)
    after(page, lambda: second.click(position={"x": 150, "y": 8}))
    expect(second).to_contain_text("Your target")


def test_a_row_stays_under_the_thumb_when_it_is_bought(playing):
    page, _ = playing(("market", {}), width=360)
    row = "[value='buy:light-armour']"
    page.locator(row).evaluate("row => row.scrollIntoView({block: 'center'})")
    shelf = "[data-fold=Armour]"
    at = top(page, shelf)
    press(page, "buy:light-armour")
    assert top(page, shelf) == pytest.approx(at, abs=1)
    expect(page.locator(".vitals")).to_contain_text("10 gold")


def test_a_market_opened_by_its_key_takes_the_focus_from_a_road(playing):
    page, _ = playing(width=1440)
    page.locator(".main [value^='journey:']").first.focus()
    after(page, lambda: page.keyboard.press("x"))
    expect(page.locator(".place[aria-expanded=true]")).to_be_focused()


def test_down_goes_to_a_markets_first_row_from_anywhere(playing):
    page, _ = playing(("market", {}), width=1440)
    page.keyboard.press("ArrowDown")
    expect(page.locator(".shelf button").first).to_be_focused()


def test_arrows_go_down_a_market_row_by_row(playing):
    page, _ = playing(width=1440)
    press(page, "market")
    for _ in ("the road", "the shelf", "food", "torch"):
        page.keyboard.press("ArrowDown")
    expect(page.locator("[value='buy:torch']")).to_be_focused()


def test_a_phone_plays_with_one_bar_and_the_rest_a_tap_away(playing, check_accessible):
    page, _ = playing(width=360)
    assert top(page, "#stage") == 0
    for name in ("Play", "Map", "Journal"):
        expect(page.get_by_role("link", name=name, exact=True)).to_have_count(1)
    page.get_by_role("button", name="More").click()
    check_accessible(page)
    page.get_by_role("link", name="Heroes").click()
    expect(page.locator("h1")).to_have_text("Your heroes")
    assert page.locator(".topbar").bounding_box()["height"] < 60


def test_against_five_foes_a_short_phone_keeps_the_dice_the_button_and_the_targets_vitality(playing):
    crowd = ("rule-fight", {"foes": ["troll", "orc", "goblin", "goblin", "wolf"]})
    page, _ = playing(crowd, ("fight", {}), width=360, height=640, hero__base_vitality=40)
    for _ in range(4):
        press(page, "attack")
        attack = page.locator("[value=attack]").bounding_box()
        assert attack["y"] + attack["height"] <= top(page, ".tabs")
        assert top(page, "#stage .results") >= page.locator(".vitals").bounding_box()["height"] - 1
        left = page.locator(".foe.targeted p").inner_text().strip()
        expect(page.locator(".vitals")).to_contain_text(f"Target {left}")
