"""Meeting one of the cast, and looking them up."""

from django.urls import reverse
from playwright.sync_api import expect

from game.campaigns import store
from rules.story.cast import roster
from rules.story.scenes.passage import Passage
from tests.factories import CampaignFactory


def test_a_companion_is_on_the_sheet_and_has_a_page(live_server, user, signed_in_page, check_accessible):
    page, loaded = signed_in_page, CampaignFactory(owner=user, hero__gold=20)
    game = loaded.game
    porter = roster.find(game, "person/cast-porter")
    game.put(porter)
    game.push(Passage(scene="porter-for-hire", who=porter.ref))
    store.update(loaded, game, 0)
    url = live_server.url + loaded.campaign.get_absolute_url()
    page.goto(url)
    page.get_by_role("button", name="Settle it").click()
    expect(page.locator("#sheet")).to_contain_text(f"{porter.called}, porter")
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{live_server.url}{reverse('notes', args=[loaded.campaign.pk])}?ref={porter.ref}")
    for fact in (
        "Wants: To carry something that matters",
        "Regard: Thinks well of you",
        "Day 0: You paid off",
    ):
        expect(page.locator("main")).to_contain_text(fact)
    check_accessible(page)
