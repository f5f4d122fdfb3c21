from playwright.sync_api import expect

from game.play.moves import begin_campaign
from rules.hero.creation import create_hero
from rules.story.tale.telling import tale_for
from rules.world.generation import generate_world


def test_the_tale_opens_with_a_choice_and_the_sheet_shows_the_next_blow(
    signed_in_page, live_server, user, check_accessible
):
    page, seed = signed_in_page, next(s for s in map(str, range(99)) if tale_for(s).id == "drowned-king")
    campaign = begin_campaign(user.pk, create_hero("Ada", "bard"), generate_world(seed)).campaign
    page.goto(live_server.url + campaign.get_absolute_url())
    expect(page.locator("#sheet")).to_contain_text("0 of 3 tokens")
    page.click("#stage [value='tale:opening']")
    page.click("#stage [value='choice:0']")
    expect(page.locator("#stage [value='choice:0']")).to_have_count(0)
    for _ in range(4):
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.locator("#stage [value='inn']").dispatch_event("click")
        page.reload()
    expect(page.locator("#sheet")).to_contain_text("The Counting of the Spoons")
    expect(page.locator("use[href='#m-threat'], use[href='#m-pointer']").first).to_be_attached()
    check_accessible(page)
