import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import after, carry_on, moves, press, revision, scene, sign_up
from tests.game.campaigns import reopen


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("rules.play.token_hex", lambda size: "browser")


def journey(page, name, seen):
    while page.locator("#stage h1").inner_text().lower() != name.lower() or scene(page) not in (
        "town",
        "wilds",
    ):
        seen.add(scene(page))
        onward = page.locator("#stage [value^='journey:']", has_text=name)
        if onward.count():
            press(page, onward.first.get_attribute("value"))
        else:
            carry_on(page)


def test_a_stranger_signs_up_and_plays_from_town_to_a_dungeon_and_home(page, live_server):
    sign_up(page, live_server.url)
    page.get_by_role("link", name="Build one").click()
    page.fill("[name=name]", "Maud Ashdown")
    page.get_by_text("The world and its house rules").click()
    page.fill("[name=seed]", "a short trip")
    page.get_by_role("button", name="Begin").click()
    home, seen = page.locator("#stage h1").inner_text(), set()

    # So that the trip does not hang on the dice.
    page.get_by_role("link", name="Edit").click()
    page.fill("[name=base_vitality]", "40")
    page.get_by_role("button", name="Save").click()
    for key in ("market", "buy:light-armour", "back"):
        press(page, key)
    expect(page.locator("#sheet")).to_contain_text("Vitality 41/41")

    nearest = page.locator("#stage [value^='journey:']", has_text="1 day.").first
    journey(page, nearest.locator("b span").first.text_content().removeprefix("To "), seen)
    press(page, "enter")
    while (
        not {"dungeon", "fight", "treasure"} <= seen or scene(page) != "dungeon" or "leave" not in moves(page)
    ):
        seen.add(scene(page))
        carry_on(page)
    expect(page.locator("#map svg")).to_have_attribute("aria-label", re.compile("level 1", re.I))
    press(page, "leave")
    journey(page, home, seen)

    assert scene(page) == "town"
    assert {"town", "wilds", "dungeon", "fight", "treasure"} <= seen
    expect(page.locator("#latest")).to_contain_text(home)


def test_moves_work_with_javascript_off(browser, live_server):
    page = browser.new_context(java_script_enabled=False).new_page()
    sign_up(page, live_server.url)
    page.get_by_role("button", name="Roll me a hero").click()
    for key in ("market", "buy:torch", "back", "inn"):
        press(page, key)
    expect(page.locator("#subtitle")).to_contain_text("day 1")
    press(page, next(key for key in moves(page) if key.startswith("go:")))
    expect(page.locator("#stage .dice").first).to_be_visible()
    after(page, page.get_by_role("button", name="Undo").click)
    assert scene(page) == "town"
    page.context.close()


def test_a_restart_between_a_roll_and_its_reroll_shows_the_same_screen(page, server):
    sign_up(page, server.url)
    # This server's dice are its own, and some days leave nothing worth rerolling.
    for _ in range(12):
        page.goto(f"{server.url}/characters/new/")
        page.fill("[name=name]", "Maud")
        page.get_by_text("The world and its house rules").click()
        page.check("[name=always_ask]")
        page.get_by_role("button", name="Begin").click()
        press(page, next(key for key in moves(page) if key.startswith("go:")))
        if "answer:fate" in moves(page):
            break
    assert {"answer:accept", "answer:fate"} <= set(moves(page))
    before, face = (
        page.locator("#stage").inner_text(),
        page.locator("#stage .dice").get_attribute("aria-label"),
    )

    server.kill()
    server.start()
    page.reload()
    assert page.locator("#stage").inner_text() == before
    press(page, "answer:fate")
    assert page.locator("#stage .dice").first.get_attribute("aria-label").startswith(f"{face}, ")


def test_a_double_click_back_and_a_stale_tab_each_make_no_second_move(playing):
    page, loaded = playing(("market", {}))
    stale = page.context.new_page()
    stale.goto(page.url)
    after(page, page.locator("[value='buy:torch']").dblclick)
    page.get_by_role("link", name="Heroes").click()
    page.go_back()
    expect(page.locator("#stage")).to_contain_text("You have 24 gold")

    stale.click("[value='buy:torch']")
    expect(stale.locator("#stage .notice")).to_contain_text("out of date")
    expect(stale.locator("#stage")).to_contain_text("You have 24 gold")
    assert reopen(loaded).game.hero.gold == 24


def test_keys_make_moves_except_while_typing(playing):
    page, loaded = playing(hero__base_vitality=20)
    page.locator("#chronicle textarea").first.press_sequentially("1 west ?")
    assert revision(page) == "0"
    page.locator("#stage h1").click()
    after(page, lambda: page.keyboard.press("x"))
    expect(page.locator("#stage h1")).to_have_text("The market")
    after(page, lambda: page.keyboard.press("Enter"))
    home = reopen(loaded).game.campaign.hex
    after(page, lambda: page.keyboard.press("w"))
    assert reopen(loaded).game.campaign.hex == home - 1
    expect(page.locator("#announcer")).to_contain_text("Vitality")
    expect(page.locator("#chronicle textarea").first).to_have_value("1 west ?")
    page.keyboard.press("?")
    expect(page.locator("#help")).to_be_visible()


def test_keys_go_by_position_on_french_and_russian_keyboards(playing):
    page, loaded = playing(hero__base_vitality=20)

    def strike(key, code):
        after(page, lambda: page.locator("body").dispatch_event("keydown", {"key": key, "code": code}))

    strike("ч", "KeyX")
    expect(page.locator("#stage h1")).to_have_text("The market")
    strike("г", "KeyU")
    strike("&", "Digit1")
    strike("u", "KeyU")
    strike("z", "KeyW")
    assert reopen(loaded).game.campaign.hex == loaded.game.world.home - 1


def test_tapping_the_map_travels(playing):
    page, loaded = playing()
    south = loaded.game.campaign.hex + 1
    after(page, page.locator(f"#map [data-move='go:{south}']").first.click)
    assert reopen(loaded).game.campaign.hex == south


def test_a_fight_shows_its_odds_keeps_its_button_still_and_opens_the_reference(playing):
    page, _ = playing(
        ("rule-fight", {"foes": ["knight"]}), ("fight", {}), ("attack", {}), hero__base_vitality=30
    )
    attack = page.locator("[value=attack]")
    expect(attack).to_contain_text(re.compile(r"\d+% to win"))
    corner = attack.bounding_box()
    press(page, "attack")
    assert (attack.bounding_box()["x"], attack.bounding_box()["y"]) == (corner["x"], corner["y"])
    expect(attack).to_be_focused()
    page.locator(".foe").get_by_role("link", name="Knight").click()
    expect(page.locator("#lookup")).to_contain_text("Vitality")


@pytest.mark.parametrize("key", ["Enter", "1"])
def test_no_key_hurries_past_a_death(playing, key):
    page, _ = playing(
        ("rule-fight", {"foes": ["dragon"]}), ("fight", {}), hero__base_vitality=1, hero__xp=0, hero__fate=0
    )
    while scene(page) != "dead":
        after(page, lambda: page.keyboard.press(key))
    expect(page.locator("#stage h1")).to_be_focused()
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.post_data))
    for each in ("Enter", " ", *"123456789"):
        page.keyboard.press(each)
    press(page, "successor:wizard")
    assert len(posts) == 1
    assert "wizard" in posts[0]


def test_a_lost_connection_says_so(playing):
    page, _ = playing()
    page.context.set_offline(True)
    page.click("[value=market]")
    expect(page.locator("#alert")).to_contain_text("connection was lost")


@pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (360, "dark")])
def test_the_pages_after_a_death_are_accessible(playing, check_accessible, width, scheme):
    page, _ = playing(("rule-fight", {"foes": ["dragon"]}), hero__base_vitality=1, hero__xp=0, hero__fate=0)
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    url = page.url
    while scene(page) != "dead":
        carry_on(page)
    for path in (f"{url}successor/", f"{url}house-rules/", url.split("campaigns")[0] + "characters/"):
        page.goto(path)
        check_accessible(page)
