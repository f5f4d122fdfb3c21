"""The reference, the character sheet and the whole map, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from game.reference.sheet import sheet_of
from rules.hero.hero import Hero
from tests.factories import CampaignFactory, HeroFactory
from tests.game.campaigns import reopen
from tests.game.explorers import explored
from tests.game.heroes import laden
from tests.rules.standard import ITEMS

PHONE = {"width": 360, "height": 640}
# Where a hex's centre is on the screen, from the middle of the map's window.
OFFSET = """([x, y]) => {
  const view = document.querySelector(".atlas-view"), box = view.getBoundingClientRect();
  const at = new DOMPoint(x, y).matrixTransform(view.querySelector("svg").getScreenCTM());
  return [at.x - box.left - view.clientWidth / 2, at.y - box.top - view.clientHeight / 2];
}"""


def sheets_of_paper(page, paper):
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin)))


def offset(page, spot):
    column, row = divmod(spot, 100)
    return page.evaluate(OFFSET, [column * 48, row * 56 - column % 2 * 28])


def middle(page):
    box = page.locator(".atlas-view").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_sheet_prints_on_one_page_however_rich_the_hero(live_server, signed_in_page, user):
    page = signed_in_page
    # The most that each size of type is given, and then one of everything.
    fullest = {sheet_of(Hero("Maud", "fighter", **laden(n))).density: laden(n) for n in range(len(ITEMS) + 1)}
    assert list(fullest) == ["roomy", "close", "packed"]
    for density, sheet in fullest.items():
        campaign = CampaignFactory(owner=user, hero=HeroFactory(name="Maud " * 12, **sheet)).campaign
        page.goto(f"{live_server.url}/campaigns/{campaign.pk}/sheet/")
        expect(page.locator(f".leaf-{density}")).to_be_visible()
        assert [sheets_of_paper(page, paper) for paper in ("A4", "Letter")] == [1, 1], density


def test_maps_print_on_one_page(live_server, signed_in_page, user):
    loaded, site, _ = explored(user)
    for path in ("map/", f"map/{site.hex}/1/"):
        signed_in_page.goto(f"{live_server.url}/campaigns/{loaded.campaign.pk}/{path}")
        signed_in_page.get_by_role("button", name="Zoom in").click()
        assert [sheets_of_paper(signed_in_page, paper) for paper in ("A4", "Letter")] == [1, 1]


@pytest.mark.parametrize(("scheme", "width"), [("dark", 360), ("light", 1280)])
def test_the_pages_are_accessible(live_server, signed_in_page, user, check_accessible, scheme, width):
    page, (loaded, site, _) = signed_in_page, explored(user, radius=2)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 700})
    own = [f"campaigns/{loaded.campaign.pk}/{path}" for path in ("sheet/", "map/", f"map/{site.hex}/1/")]
    for path in (*own, "reference/", "reference/topic/scene/", "reference/monster/hydra/"):
        page.goto(f"{live_server.url}/{path}")
        check_accessible(page)


def test_on_a_phone_the_map_opens_on_the_hero_and_every_corner_can_be_tapped(
    live_server, signed_in_page, user
):
    page, loaded = signed_in_page, CampaignFactory(owner=user)
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/campaigns/{loaded.campaign.pk}/map/")
    assert offset(page, loaded.game.world.home) == pytest.approx([0, 0], abs=2)
    assert page.locator(".m-move").bounding_box()["height"] >= 44
    for corner in (101, 2401, 2418, 118):
        x, y = middle(page)
        east, south = offset(page, corner)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - east, y - south)
        page.mouse.up()
        east, south = offset(page, corner)
        page.mouse.click(x + east, y + south)
        expect(page.locator("#hex")).to_contain_text(f"Hex {corner:04d}")


def test_two_fingers_zoom_and_one_taps(live_server, signed_in_page, user):
    page, loaded = signed_in_page, CampaignFactory(owner=user)
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/campaigns/{loaded.campaign.pk}/map/")
    (x, y), screen = middle(page), page.context.new_cdp_session(page)

    def touch(kind, *offsets):
        points = [{"x": x, "y": y + south, "id": finger} for finger, south in enumerate(offsets)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 0, 50)
    touch("touchMove", 0, 100)
    touch("touchEnd")
    assert page.locator(".m-move").bounding_box()["height"] == pytest.approx(2 * 56, abs=10)
    touch("touchStart", -112)
    touch("touchEnd")
    expect(page.locator("#hex")).to_contain_text("1 hex north")


def test_keys_zoom_pan_and_choose(live_server, signed_in_page, user):
    page, loaded = signed_in_page, CampaignFactory(owner=user)
    home = loaded.game.world.home
    page.set_viewport_size(PHONE)
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{live_server.url}/campaigns/{loaded.campaign.pk}/map/")
    view = page.locator(".atlas-view")
    view.press("0")
    assert view.evaluate("view => view.scrollWidth <= view.offsetWidth")
    view.press("Home")
    view.press("+")
    assert offset(page, home + 1) == pytest.approx([0, 56 * 1.4], abs=3)
    top = view.evaluate("view => view.scrollTop")
    view.press("ArrowDown")
    view.press("ArrowDown")
    page.wait_for_function("top => document.querySelector('.atlas-view').scrollTop > top + 60", arg=top)
    view.press("Enter")
    expect(page.locator("#hex")).to_contain_text(re.compile(r"hex(es)? south"))


def test_without_javascript_a_hex_can_be_found_and_set_out_for(live_server, signed_in, browser, user):
    loaded = CampaignFactory(owner=user)
    goal = loaded.game.world.home + 1
    with browser.new_context(java_script_enabled=False) as context:
        context.add_cookies(
            [{"name": "sessionid", "value": signed_in.cookies["sessionid"].value, "url": live_server.url}]
        )
        page = context.new_page()
        page.goto(f"{live_server.url}/campaigns/{loaded.campaign.pk}/map/")
        page.get_by_label("Hex number").fill(str(goal))
        page.get_by_role("button", name="Look").click()
        page.get_by_role("button", name="Set out").click()
        page.wait_for_url(f"**/campaigns/{loaded.campaign.pk}/*")
    assert reopen(loaded).game.campaign.hex == goal


def test_search_answers_as_you_type_and_the_monster_list_loads_its_odds(live_server, page):
    page.goto(f"{live_server.url}/reference/")
    page.get_by_label("Search the rules").fill("trol")
    expect(page.locator(".listing a").first).to_contain_text("Troll")
    expect(page.get_by_label("Search the rules")).to_be_focused()
    page.goto(f"{live_server.url}/reference/monster/")
    expect(page.get_by_role("link", name=re.compile("^Orc"))).to_contain_text("win 90%", timeout=20_000)
