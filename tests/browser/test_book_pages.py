import pytest

from rules.engine.events import Event
from tests.factories import CampaignFactory, EntryFactory, PersonFactory
from tests.game.journal.stories import happen, url


@pytest.mark.parametrize("width", [360, 1440])
def test_the_books_pages_fit_and_are_accessible(user, signed_in_page, live_server, check_accessible, width):
    loaded, page, nan = CampaignFactory(owner=user), signed_in_page, PersonFactory(called="Old Nan")
    happen(
        loaded, 0, nan, Event("line", "Took the orb.", code="tale.token-taken", values={"token": "the orb"})
    )
    EntryFactory(campaign=loaded.campaign, text="It was heavier than it looked.")
    page.set_viewport_size({"width": width, "height": 800})
    for rest in ("journal/?show=story", "hero/"):
        page.goto(live_server.url + url(loaded, rest))
        check_accessible(page)


def test_a_passage_kept_on_the_stage_is_in_the_book(user, signed_in_page, live_server):
    loaded, page = CampaignFactory(owner=user), signed_in_page
    page.goto(live_server.url + url(loaded, ""))
    page.get_by_role("button", name="Keep this passage").click()
    page.get_by_text("Kept in the book.").wait_for()
    page.goto(live_server.url + url(loaded, "journal/?show=story"))
    assert page.locator(".telling .passage").count() == 2
