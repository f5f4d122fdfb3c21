"""A course, as it is plotted."""

from playwright.sync_api import expect

from tests.browser.playing import moves, press
from tests.factories import CampaignFactory


def test_each_stroke_of_a_course_is_drawn_and_rubbed_out(signed_in_page, live_server, user):
    page = signed_in_page
    page.goto(
        live_server.url + CampaignFactory(owner=user, rules__travel="points").campaign.get_absolute_url()
    )
    line = page.locator(".map .m-course")
    press(page, "plot")
    lengths = []
    for _ in range(4):
        press(page, next(key for key in moves(page) if key.startswith("plot:")))
        lengths.append(line.evaluate("line => line.getTotalLength()"))
    assert lengths == sorted(set(lengths))
    press(page, "back")
    assert line.evaluate("line => line.getTotalLength()") == lengths[-2]
    press(page, "leave")
    expect(line).to_have_count(0)
