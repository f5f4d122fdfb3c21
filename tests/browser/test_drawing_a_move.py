"""A move's reply is drawn in two goes. The first must hold all that can be seen, and the second the rest."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import after, carry_on, moves, press
from tests.game.campaigns import reopen

# The words and map tiles in the window, as the move's first frame is about to be painted and well after it.
IN_VIEW = """(selector) => new Promise((done) => {
  const seen = () => [...document.querySelectorAll("main :is(p, li, dd, summary, button, #map use)")]
    .filter((each) => {
      const {top, bottom} = each.getBoundingClientRect();
      return each.checkVisibility() && bottom > 0 && top < innerHeight && each.id !== "announcer";
    })
    .map((each) => each.textContent + each.getAttribute("href") + each.getAttribute("x"));
  document.addEventListener("stage:drawn", () => requestAnimationFrame(() => {
    const first = seen();
    setTimeout(() => done([first, seen()]), 150);
  }), {once: true});
  document.querySelector(selector).click();
})"""
# Without what differs from one request to the next, or comes and goes.
MARKUP = """() => {
  const main = document.querySelector("main").cloneNode(true);
  const passing = "[type=hidden], .odds, .assumes, .previously, #announcer, .desk";
  for (const each of main.querySelectorAll(passing)) each.remove();
  const describe = (each) => each.tagName + each.getAttributeNames().sort()
    .filter((name) => !["open", "style"].includes(name))
    .map((name) => [name, each.getAttribute(name).replace(/ ?changed/, "")]).filter(([, value]) => value);
  return [main.textContent.replace(/\\s/g, ""), ...Array.from(main.querySelectorAll("*"), describe)];
}"""


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("rules.play.token_hex", lambda size: "drawing")


@pytest.mark.parametrize(("width", "height"), [(360, 740), (700, 1300), (1440, 900)])
def test_the_first_frame_has_everything_that_is_in_view(playing, width, height):
    page, _ = playing(width=width, height=height, hero__base_vitality=40)
    for button in ("[value=market]", "[value='buy:rope']", "[value=back]", ".exits button", "[name=undo]"):
        first, settled = page.evaluate(IN_VIEW, button)
        assert first == settled != [], button


def test_a_patched_page_is_the_page_that_a_reload_gives(playing):
    page, _ = playing(width=360, hero__base_vitality=40)
    reloaded = page.context.new_page()

    def compare():
        reloaded.goto(page.url)
        assert page.evaluate(MARKUP) == reloaded.evaluate(MARKUP)
        # A tab at the back draws one frame a second, and each click waits for two.
        page.bring_to_front()

    for key in ("market", "buy:rope", "trainers", "market", "back"):
        press(page, key)
        compare()
    press(page, next(key for key in moves(page) if key.startswith("journey:")))
    for _ in range(4):
        compare()
        carry_on(page)


def test_a_key_on_the_heels_of_a_move_finds_the_new_roads(playing):
    page, loaded = playing(width=360, hero__base_vitality=40)
    home = loaded.game.campaign.hex
    page.evaluate("""document.addEventListener("stage:drawn", () => queueMicrotask(() => {
      document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "s", code: "KeyS", bubbles: true}));
    }), {once: true})""")
    after(page, lambda: page.keyboard.press("w"))
    expect(page.locator("#stage [name=revision]")).to_have_value("2")
    assert reopen(loaded).game.campaign.hex == home


def test_a_second_press_while_a_move_is_on_its_way_sends_nothing(playing):
    page, _ = playing(width=360, hero__base_vitality=40)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    both = "for (const key of ['market', 'inn']) document.querySelector(`[value=${key}]`).click()"
    after(page, lambda: page.evaluate(both))
    assert len(posts) == 1


def test_a_move_after_the_login_has_gone_says_so(playing):
    page, _ = playing(width=360, hero__base_vitality=40)
    page.context.clear_cookies(name="sessionid")
    page.click("[value=market]")
    expect(page.locator("#alert")).to_contain_text("login has expired")
