import pytest
from playwright.sync_api import expect

from tests.browser.playing import after
from tests.factories import CampaignFactory


@pytest.mark.parametrize("width", [1280, 360])
def test_a_calling_and_a_holding_from_the_moot_hall(
    signed_in_page, live_server, user, check_accessible, width
):
    page = signed_in_page
    loaded = CampaignFactory(owner=user, hero__class_="bard", hero__xp_earned=5, hero__gems=400)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(live_server.url + loaded.campaign.get_absolute_url())
    for move in ("hall", "calling", "choice:1", "reward:motley", "side:0", "build:walls"):
        after(page, page.locator(f"#stage [value='{move}']").click)
    check_accessible(page)
    after(page, page.locator("#stage [value='back']").click)
    expect(page.locator("#stage")).to_contain_text("The walls that you paid for")
    expect(page.locator("body")).to_contain_text("Step 2 of 3")
