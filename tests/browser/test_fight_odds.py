import re

import pytest
from playwright.sync_api import expect

from game.campaigns import store
from rules.combat.aims import Aim
from rules.combat.monsters import band
from rules.encounters.meeting import Meeting
from rules.encounters.props import Prop
from rules.encounters.terms import Terms
from tests.browser.playing import press
from tests.factories import CampaignFactory


@pytest.mark.parametrize("width", [360, 1280])
def test_an_aim_a_prop_and_a_flask_each_show_their_odds(signed_in_page, live_server, user, width):
    page, loaded = signed_in_page, CampaignFactory(owner=user, hero__base_vitality=5)
    game = loaded.game
    game.hero.items += (game.hero.item("alchemists-fire"),)
    terms = Terms("The Guardroom", aim=game.ruleset[Aim]["portcullis"], prop=game.ruleset[Prop]["brazier"])
    game.push(Meeting(monsters=band(["troll", "goblin"], game.ruleset), terms=terms))
    store.update(loaded, game, 0)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(live_server.url + loaded.campaign.get_absolute_url())
    page.locator("#stage [value=fight]").click()
    for stance in ("attack", "defensive", "task"):
        expect(page.locator(f"[value={stance}]")).to_contain_text(re.compile(r"% to win.*wounds, \d+ rounds"))
    for action in ("prop", "ambush", "flask:alchemists-fire"):
        expect(page.locator(f"[value='{action}']")).to_contain_text(re.compile(r"→ \d+% to win"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("width", [360, 1280])
def test_the_odds_come_back_after_every_reply_however_like_the_last(playing, monkeypatch, width):
    monkeypatch.setattr("rules.play.token_hex", lambda size: "odds")
    page, _ = playing(("rule-fight", {"foes": ["troll"]}), ("fight", {}), width=width, hero__base_vitality=40)
    odds = page.locator("[value=defensive] .odds")
    for _ in range(4):
        press(page, "defensive")
        expect(odds).to_contain_text("% to win")
    page.locator("[value=escape]").evaluate("button => { button.value = 'fly'; button.click() }")
    expect(page.locator("#stage [role=alert]")).to_be_visible()
    expect(odds).to_contain_text("% to win")
