"""One walk through the game, with the longest names, looking at each screen in every size and light."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from game.journal.names import rename
from rules.campaign import fog
from rules.combat.monsters import band
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.prompts import prompt
from rules.story.quests.endings import Triumph
from rules.text.mentions import ref_of
from rules.treasure.loot import find_treasure, plain_rolls
from tests.browser.playing import VIOLATIONS
from tests.factories import CampaignFactory, EntryFactory
from tests.game.campaigns import move, reopen
from tests.game.explorers import keep

LONG = "Wolfeschlegelsteinhausenbergerdorff the Unwieldy of Mudd"
# Words, pips and dice that stick out of whatever holds them. Maps that pan, and boxes that scroll, may.
CLIPPED = """() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  const inside = "main :is(h1, h2, h3, b, a, small, .pips, .dice, .m-title, .m-caption, button)";
  for (const each of document.querySelectorAll(inside)) {
    const holder = each.parentElement.closest("button, .foe, .card, #sheet, .side, svg.map, main");
    if (!each.checkVisibility() || each.closest(".table-scroll, .visually-hidden, .tabs")) continue;
    const [own, room] = [each.getBoundingClientRect(), holder.getBoundingClientRect()];
    const spills = each.matches("button, .pips, h1, h2") && each.scrollWidth > each.clientWidth + 2;
    const out = own.width && (own.left < room.left - 1 || own.right > room.right + 1);
    if (out || (spills && !each.closest(".foe"))) faults.push(each.outerHTML.slice(0, 120));
  }
  // A word that is broken over three lines has been given no room at all.
  for (const name of document.querySelectorAll(".foe > :is(a, b), h1, .move b span")) {
    if (!name.checkVisibility()) continue;
    const words = new Range();
    words.selectNodeContents(name);
    const lines = new Set([...words.getClientRects()].map((line) => line.top)).size;
    if (lines > 2 && name.textContent.length / lines < 5) faults.push(name.outerHTML.slice(0, 120));
  }
  const stage = document.querySelector("#map")?.getBoundingClientRect();
  for (const name of document.querySelectorAll("#map .map-near text")) {
    const { left, right, top, bottom, width } = name.getBoundingClientRect();
    const cut = left < stage.left || right > stage.right || top < stage.top - 3 || bottom > stage.bottom + 3;
    if (width && cut) faults.push(name.outerHTML);
  }
  return faults;
}"""


# Only the colours change with the light.
COLOURS = {"runOnly": ["color-contrast"]}
LOOKS = {
    360: {"light": {}, "dark": COLOURS},
    768: {"dark": {}, "light": COLOURS},
    1440: {"dark": {}, "light": COLOURS},
}


def faults_of(page):
    page.evaluate(Axe().axe_script)
    for width, looks in LOOKS.items():
        page.set_viewport_size({"width": width, "height": 800})
        for scheme, rules in looks.items():
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            yield from (f"{width} {scheme}: {fault}" for fault in page.evaluate(VIOLATIONS, rules))
        yield from (f"{width} clipped: {fault}" for fault in page.evaluate(CLIPPED))


def in_town(loaded):
    yield "town", ""
    for place in ("market", "board", "hall"):
        move(loaded, place)
        yield place, ""
    move(loaded, "tale:opening")
    yield "scene", ""


def abroad(loaded):
    game = loaded.game
    site = next(site for site in game.world.sites if site.kind == "dungeon" and not site.lair)
    fog.step_to(game, site.hex)
    fog.look_around(game, 7)
    keep(loaded)
    rename(loaded.campaign, ref_of(game.place_name), LONG)
    yield "road", ""
    move(reopen(loaded), "enter")
    yield "dungeon", ""
    yield "map", "map/"
    yield "level", f"map/{site.hex}/1/"


def fighting(loaded):
    game = loaded.game
    foes = band(["dragon", "troll", "gorgon"], game.ruleset)
    giants = tuple(foe.model_copy(update={"name": LONG, "vitality": 12}) for foe in foes)
    game.push(Meeting(monsters=giants, terms=Terms(LONG)))
    keep(loaded)
    move(loaded, "fight")
    move(loaded, "attack")
    yield "fight", ""
    while not (loaded.game.rewind and loaded.game.rewind.question):
        move(loaded, "attack")
    yield "death's door", ""
    while loaded.game.rewind and loaded.game.rewind.question:
        move(loaded, "answer:accept")
    yield "dead", ""


def winning(loaded):
    game = loaded.game
    game.push(Meeting(monsters=band(["dragon"], game.ruleset), terms=Terms(LONG)))
    keep(loaded)
    yield "lone foe", ""
    game.pop()
    game.push(Triumph())
    find_treasure(game, LONG, plain_rolls(4))
    keep(loaded)
    move(loaded, "roll-rest")
    while prompt(loaded.game).scene != "victory":
        move(loaded, next(iter(prompt(loaded.game).moves)).id)
    yield "victory", ""


def elsewhere(loaded):
    move(loaded, "rule-treasure")
    yield "treasure", ""
    yield "journal", "journal/"
    yield "sheet", "sheet/"


def writing(loaded):
    move(loaded, "swear", title=LONG)
    move(loaded, "frame", title=LONG, expected=LONG, quest=loaded.game.campaign.quests[-1].ref)
    move(loaded, "person", name=LONG, invent=True)
    yield "writing page", ""
    yield "chapter", "journal/?show=story"
    yield "notes", "notes/"
    yield "hero", "hero/"
    yield "roster", "../../characters/"
    yield "creation", "../../characters/new/"
    yield "story desk", "story/"
    yield "sharing", "journal/share/"


@pytest.mark.parametrize("walk", [in_town, abroad, fighting, winning, elsewhere, writing])
def test_nothing_is_clipped_or_inaccessible(signed_in_page, live_server, user, monkeypatch, walk):
    monkeypatch.setattr("rules.play.token_hex", lambda size: "every screen")
    loaded = CampaignFactory(owner=user, hero__name=LONG, hero__base_vitality=30, hero__xp=12)
    rename(loaded.campaign, ref_of(loaded.game.place_name), LONG)
    faults = []
    for screen, rest in walk(reopen(loaded)):
        assert signed_in_page.goto(live_server.url + loaded.campaign.get_absolute_url() + rest).ok
        faults += [f"{screen} at {fault}" for fault in faults_of(signed_in_page)]
    assert not faults, "\n".join(faults)


def test_the_landing_page_is_whole_and_accessible(page, live_server):
    assert page.goto(live_server.url).ok
    assert not list(faults_of(page))


def test_a_phone_shows_a_victorys_title_without_scrolling(signed_in_page, live_server, user):
    loaded = CampaignFactory(owner=user)
    list(winning(loaded))
    signed_in_page.set_viewport_size({"width": 360, "height": 640})
    signed_in_page.goto(live_server.url + loaded.campaign.get_absolute_url())
    expect(signed_in_page.locator("[data-scene=victory] h1")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("tool", ["", "Ask", "Add"])
def test_a_phone_keeps_the_writing_tools_above_its_tabs(signed_in_page, live_server, user, tool):
    page, loaded = signed_in_page, CampaignFactory(owner=user)
    move(loaded, "frame", title="The gate after dark")
    EntryFactory.create_batch(20, campaign=loaded.campaign)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(live_server.url + loaded.campaign.get_absolute_url())
    if tool:
        page.get_by_role("radio", name=tool).check()
    toolbar, tabs = (page.locator(bar).bounding_box() for bar in (".writing-page .toolbar", ".tabs"))
    assert toolbar["y"] + toolbar["height"] <= tabs["y"]
