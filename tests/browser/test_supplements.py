"""Each supplement, played by its buttons."""

import pytest
from playwright.sync_api import expect

from game.campaigns import store
from rules.campaign import fog
from rules.engine.dice import Dice
from tests.browser.playing import moves, press, scene
from tests.game.campaigns import reopen


@pytest.fixture(autouse=True)
def sixes(monkeypatch):
    monkeypatch.setattr("rules.play.token_hex", lambda size: "browser")
    monkeypatch.setattr(Dice, "face", lambda dice, key: 6)


def stage(page):
    return expect(page.locator("#stage"))


@pytest.mark.parametrize(
    ("adventure", "choices", "ending"),
    [
        ("circus", (0, 3, 4, 0, 0, 1, 0), "Brought the lost children home"),
        ("fourth-wall", (0, 4, 0, 1), "Burned the thing behind the fourth wall"),
        ("stardust-valley", (0, 3, 0, 4, 2, 2, 0, 0), "Stardust Valley"),
    ],
)
def test_an_adventure_is_played_to_its_end(playing, check_accessible, adventure, choices, ending):
    page, loaded = playing()
    game = loaded.game
    fog.step_to(game, next(site.hex for site in game.sites if site.scene == adventure))
    store.update(loaded, game, 0)
    page.reload()
    press(page, "explore")
    for choice in choices[:-1]:
        press(page, f"choice:{choice}")
    check_accessible(page)
    press(page, f"choice:{choices[-1]}")
    expect(page.locator("#latest")).to_contain_text(ending)
    campaign = reopen(loaded).game.campaign
    assert campaign.hex in campaign.cleared


@pytest.mark.parametrize(
    ("travel", "price", "reserve"),
    [("points", "point", "Points"), ("watches", " km", "Left today")],
)
def test_a_day_is_walked_hex_by_hex_until_nightfall(playing, check_accessible, travel, price, reserve):
    page, loaded = playing(rules__travel=travel)
    home = loaded.game.campaign.hex
    away = next(key for key in moves(page) if key.startswith("go:") and not loaded.game.site_at(int(key[3:])))
    expect(page.locator(f'#stage [value="{away}"]')).to_contain_text(price)
    press(page, away)
    assert scene(page) == "wilds"
    stage(page).to_contain_text(reserve)
    expect(page.locator("#subtitle")).to_contain_text("day 0")
    check_accessible(page)
    # Six hexes are at least 6 points or 60 km, and a day on the road has 5 points.
    for key in (f"go:{home}", away, f"go:{home}", away, f"go:{home}"):
        press(page, key)
    assert reopen(loaded).game.hero.day >= 1


def test_a_back_street_trader_is_found_and_paid(playing, check_accessible):
    page, _ = playing()
    for key in ("lanes", "trade:brewer"):
        press(page, key)
        check_accessible(page)
    press(page, "buy:dwarven-ale")
    expect(page.locator("#sheet")).to_contain_text("Dwarven ale")


def test_a_shop_is_founded_and_its_ledger_read_on_a_phone(playing, check_accessible):
    page, _ = playing(hero__gold=300)
    page.set_viewport_size({"width": 360, "height": 740})
    for key in ("shop", "found:0"):
        press(page, key)
    stage(page).to_contain_text("prices at 90%")
    stage(page).not_to_contain_text("Could kill you")
    for key in ("staff", "staff:hero", "mind"):
        press(page, key)
    # Six customers, each rolling 12, and no commission for an owner.
    week = page.locator("#stage table", has_text="Wages").locator("tbody tr").locator("th, td")
    day, yours, sales, wares, loot, restocking, commission, partners = map(int, week.all_inner_texts())
    assert (day, sales, loot, commission, partners) == (7, 6, 0, 0, 0)
    assert yours == wares - restocking > 0
    check_accessible(page)
    press(page, "till")
    expect(page.locator("#sheet")).to_contain_text(str(50 + yours))
