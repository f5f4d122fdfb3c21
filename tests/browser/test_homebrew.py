import pytest
from playwright.sync_api import expect

from tests.factories import CampaignFactory
from tests.game.campaigns import reopen
from tests.game.homebrew.pages import bring
from tests.rules.homebrew.sources import VALE, cellar

PHONE = {"width": 360, "height": 740}


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_an_uploaded_table_is_previewed_kept_and_rolled_from_the_play_screen(
    signed_in_page, live_server, user
):
    page, campaign = signed_in_page, CampaignFactory(owner=user).campaign
    page.goto(f"{live_server.url}/homebrew/import/")
    page.set_input_files("[name=file]", {"name": "sky.csv", "mimeType": "text/csv", "buffer": b"\n1-6,Frogs"})
    press(page, "Preview")
    expect(page.locator("#preview")).to_contain_text("Frogs")
    press(page, "Keep it")
    expect(page.locator("h1")).to_have_text("Sky")
    page.goto(live_server.url + campaign.get_absolute_url())
    page.get_by_label("Write what happens").fill("Half a thought")
    page.locator("#oracles summary").click()
    press(page, "Sky")
    expect(page.locator("#latest")).to_contain_text("Frogs")
    expect(page.get_by_label("Write what happens")).to_have_value("Half a thought")


def test_the_stat_block_and_odds_follow_the_typing(signed_in_page, live_server):
    page = signed_in_page
    page.goto(f"{live_server.url}/homebrew/monster/")
    page.get_by_label("Hit dice").fill("½")
    page.get_by_label("Armour class").fill("8")
    page.get_by_label("Descending").check()
    expect(page.locator("#result dd").first).to_have_text("4+")
    expect(page.locator(".chances li", has_text="Fighter")).to_contain_text("98%")
    page.get_by_label("Ascending").check()
    expect(page.locator("#result dd").first).to_have_text("3+")
    expect(page.get_by_label("Ascending")).to_be_focused()


def test_a_pasted_line_is_shown_and_kept_without_filling_in_the_fields(signed_in_page, live_server):
    page = signed_in_page
    page.goto(f"{live_server.url}/homebrew/monster/")
    page.get_by_text("Paste a stat line instead").click()
    page.get_by_label("A stat line").fill("Hag: AC 6 [13], HD 3, ML steady (12), Undead")
    expect(page.locator("#result h2")).to_have_text("Hag")
    press(page, "Keep it")
    expect(page.locator("h1")).to_have_text("Hag")
    expect(page.locator(".stats dd")).to_contain_text(["5+", "4", "7"])


def test_a_hex_for_a_dungeon_is_chosen_on_the_map(signed_in_page, signed_in, live_server, user):
    page, loaded = signed_in_page, CampaignFactory(owner=user)
    page.goto(live_server.url + bring(signed_in, cellar()).get_absolute_url())
    press(page, "Choose a hex")
    chosen = page.locator("[data-move]").last
    spot = int(chosen.get_attribute("data-move"))
    chosen.click()
    press(page, "Place it")
    expect(page.locator("main")).to_contain_text("New on your map: The Cellar")
    assert [site.hex for site in reopen(loaded).game.campaign.annexes] == [spot]


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_a_monster_is_made_and_fought_without_javascript(signed_in_page, live_server, user):
    page = signed_in_page
    CampaignFactory(owner=user)
    page.goto(f"{live_server.url}/homebrew/monster/")
    page.get_by_text("Paste a stat line instead").click()
    page.get_by_label("A stat line").fill("Hag: AC 6 [13], HD 3, ML 8")
    press(page, "Fill in the fields")
    page.get_by_label("Vitality", exact=True).fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#result dd")).to_contain_text(["5+", "7", "8"])
    press(page, "Keep it")
    press(page, "Fight it now")
    expect(page.locator("main")).to_contain_text("A hag")


@pytest.mark.parametrize(("scheme", "size"), [("dark", PHONE), ("light", {"width": 1280, "height": 800})])
def test_the_pages_are_accessible(
    signed_in_page, signed_in, live_server, user, check_accessible, scheme, size
):
    page, campaign = signed_in_page, CampaignFactory(owner=user).campaign
    texts = (f"# {'Sky' * 25}\nDry [Gnus]\nWet", "Hag: AC 12, HD 1", VALE, cellar())
    table, monster, vale, dungeon = (bring(signed_in, text).get_absolute_url() for text in texts)
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    pages = ["/homebrew/", "/homebrew/monster/?example", f"{table}?roll", monster]
    if scheme == "dark":
        pages += [f"{table}edit/", vale, dungeon, f"{dungeon}place/?campaign={campaign.pk}"]
        pages += [f"{campaign.get_absolute_url()}homebrew/"]
    for path in pages:
        page.goto(live_server.url + path)
        expect(page.locator(".odds > a")).to_have_count(0)
        check_accessible(page)
    page.goto(f"{live_server.url}/homebrew/import/")
    page.get_by_label("Paste it here").fill("Hag: AC 5, HD 3\nRat: AC 12, HD 1")
    press(page, "Preview")
    expect(page.locator("#preview")).to_contain_text("Which way")
    check_accessible(page)
