import pytest
from playwright.sync_api import expect

from game.campaigns.models import Character
from rules import saves
from rules.hero.hero import Hero

# A <use> that finds nothing has no size.
ALL_DRAWN = """() => {
    const uses = [...document.querySelectorAll(".emblem use, .portrait use")];
    return uses.length && uses.every((use) => use.getBBox().width > 0);
}"""


def stored_face():
    return saves.load(Hero, Character.objects.get().sheet).face


def pick(page, label):
    face = page.get_by_label(label, exact=True)
    face.check()
    return face.get_attribute("value")


@pytest.mark.parametrize("path", ["monster/", "class/bard/"])
def test_the_reference_draws_its_emblems(page, live_server, path):
    page.goto(f"{live_server.url}/reference/{path}")
    page.wait_for_function(ALL_DRAWN)


def test_a_face_is_rerolled_picked_and_changed_later(signed_in_page, live_server, check_accessible):
    page = signed_in_page
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{live_server.url}/characters/new/")
    page.get_by_label("Name", exact=True).fill("Maud")
    first = pick(page, "Face 3")
    page.get_by_role("link", name="Other faces").click()
    expect(page.get_by_label("Face 3")).not_to_have_attribute("value", first)
    chosen = pick(page, "Face 3")
    check_accessible(page)
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/campaigns/*/")
    assert stored_face() == chosen

    game = page.url
    page.goto(f"{game}edit/")
    expect(page.get_by_label("Face 1", exact=True)).to_have_attribute("value", chosen)
    changed = pick(page, "Face 2")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(game)
    assert stored_face() == changed

    page.goto(f"{live_server.url}/characters/")
    page.wait_for_function(ALL_DRAWN)
