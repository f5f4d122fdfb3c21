"""An invented story played to its own ending, and a short gamebook, by the buttons on the screen."""

import pytest
from playwright.sync_api import expect

from game.campaigns import store
from rules.story.own.opening import Opening
from rules.world.hexes import code
from tests.browser.playing import after, carry_on, moves, press, scene
from tests.game.play.own.stories import begin

SIZES = [pytest.param(1440, id="wide"), pytest.param(360, id="phone")]


def create(page, server, width, mode, **answers):
    page.set_viewport_size({"width": width, "height": 860})
    page.goto(f"{server.url}/characters/new/")
    page.fill("[name=name]", "Maud Ashdown")
    page.check(f"[name=mode][value={mode}]")
    for name, answer in answers.items():
        page.fill(f"[name={name}]", answer)
    page.get_by_role("button", name="Begin").click()
    # Enough that no dice can end the story early.
    page.goto(f"{page.url}edit/")
    page.fill("[name=base_vitality]", "30")
    page.get_by_role("button", name="Save").click()


def game_of(user):
    return store.open_campaign(owner=user).game


def use(page, tab, button, fold="", **fields):
    """Fills in a tool of the writing page, and waits for what it does."""
    page.get_by_role("radio", name=tab).check()
    if fold:
        page.locator(".panel summary", has_text=fold).click()
    tool = page.locator(f'.tool:has([value="{button}"])')
    for name, value in fields.items():
        field = tool.locator(f'[name$="{name}"]')
        (field.select_option if field.evaluate("it => it.options") else field.fill)(value)
    settle(page, tool.locator(f'[value="{button}"]').click)


def settle(page, action):
    page.locator("#stage").evaluate("stage => stage.dataset.old = ''")
    action()
    expect(page.locator("#stage[data-old], [data-unfinished]")).to_have_count(0)


def win(page):
    while scene(page) != "own":
        carry_on(page)


def story(page):
    return page.locator(".leaves :is(.prose, .result)").all_inner_texts()


@pytest.mark.parametrize("width", SIZES)
def test_an_invented_story_is_played_to_its_own_ending(
    signed_in_page, live_server, user, check_accessible, width
):
    page = signed_in_page
    create(page, live_server, width, "own", past="a bell-founder", want="Find Maren", title="The Bell")
    expect(page.locator("#sheet")).to_contain_text("Find Maren")
    page.get_by_role("link", name="Frame a scene here").click()
    page.fill("[name=frame-name]", "The gate after dark")
    page.fill("[name=frame-expected]", "the porter lets us in")
    page.keyboard.press("Enter")
    expect(page.locator("#stage h1")).to_have_text("The gate after dark")

    box = page.locator("#stage [name=text]")
    box.press_sequentially("We came up through the beeches to ask for [[Maren")
    page.get_by_role("option", name="Somebody new: Maren").click()
    use(page, "Ask", "ask", question="Is the gate barred?", likelihood="likely")
    expect(box).to_have_value("")
    box.fill("It swung open. Tib had [[Maren|my sister's]] tuning fork stuck through her hat.")
    use(page, "Test", "free-test", purpose="Get her to talk", ability="persuasion")
    said = story(page)
    assert all(
        word in text for word, text in zip(("beeches", "barred", "sister's", "talk"), said, strict=True)
    )
    assert [text.count("|") for text in said] == [0] * 4
    use(page, "Gain or lose", "gain-or-lose", words="Maren's tuning fork")
    expect(page.locator("#sheet")).to_contain_text("Maren's tuning fork")
    use(page, "Add", "faction", "A faction", name="The Silent Order", want="to move Maren away")
    here = code(game_of(user).campaign.hex)
    use(page, "Add", "place", "A place", name="Saint Orrin's", note="Every bell is wrapped in a blanket.")
    (abbey,) = game_of(user).campaign.annexes
    assert code(abbey.hex) != here
    use(page, "Add", "person", "A person", name="Prior Anselm", regard="-2", home=str(abbey.hex))
    page.locator("#sheet summary", has_text="Find Maren").click()
    after(page, page.get_by_role("button", name="Mark: Find Maren", exact=True).click)
    box.press_sequentially("“Crypt,” she said. “Ask [[Ans")
    expect(page.get_by_role("option", name="Prior Anselm")).to_be_visible()
    check_accessible(page)
    box.press("Enter")
    expect(box).to_have_value("“Crypt,” she said. “Ask [[Prior Anselm]]")
    page.get_by_role("radio", name="Fight").check()
    check_accessible(page)
    page.get_by_role("radio", name="Fight").click()
    use(page, "Fight", "quick-fight", name="Prior Anselm", difficulty="2", vitality="1")
    expect(page.locator("#stage h1")).to_have_text("Prior Anselm")
    win(page)
    press(page, "end-scene")
    assert scene(page) == "town"

    page.locator("#sheet summary", has_text="Find Maren").evaluate("it => it.parentElement.open = true")
    after(page, page.get_by_role("button", name="Fulfil: Find Maren").click)
    expect(page.locator('[data-scene="victory"] h1')).to_have_text("Find Maren")
    page.goto(f"{page.url}notes/?name=Maren")
    expect(page.locator(".days .writing")).to_have_count(2)


@pytest.mark.parametrize("width", SIZES)
def test_a_short_gamebook_is_refereed(signed_in_page, live_server, user, check_accessible, width):
    page = signed_in_page

    def turn_to(section):
        page.get_by_label("Turn to", exact=True).fill(section)
        after(page, lambda: page.keyboard.press("Enter"))
        expect(page.locator("#stage h1")).to_have_text(f"Section {section}")

    create(page, live_server, width, "referee", title="The Cellar of Rats")
    expect(page.locator("#map")).to_be_hidden()
    turn_to("1")
    use(page, "Test", "free-test", purpose="Force the hatch", ability="strength", difficulty="5")
    turn_to("17")
    use(page, "Fight", "quick-fight", name="a cellar rat", difficulty="2", vitality="1")
    win(page)
    use(page, "Gain or lose", "gain-or-lose", what="codeword", words="Whisker")
    use(page, "Gain or lose", "gain-or-lose", what="gold", amount="12")
    turn_to("40")
    expect(page.locator(".trail-of-sections li")).to_have_text(["1", "17", "40"])
    expect(page.locator(".codewords")).to_have_text("Whisker")
    check_accessible(page)
    page.get_by_role("link", name="Fights", exact=True).click()
    expect(page.locator("#lookup")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "market")
    assert not [move for move in moves(page) if move.startswith(("go:", "journey", "board"))]
    press(page, "back")
    press(page, "the-end")
    assert (scene(page), game_of(user).hero.gold) == ("victory", 25 + 12)


@pytest.fixture
def in_a_scene(signed_in_page, live_server, user):
    loaded = begin(user, Opening(mode="own"), "frame")
    signed_in_page.goto(live_server.url + loaded.campaign.get_absolute_url())
    return signed_in_page


def test_a_draft_in_a_scene_survives_a_reload_a_refusal_and_a_move_from_the_sheet(in_a_scene):
    page = in_a_scene
    box = page.locator("#stage [name=text]")
    box.fill("Half a thought")
    page.reload()
    expect(box).to_have_value("Half a thought")
    use(page, "Gain or lose", "gain-or-lose:lose", what="gold", amount="999")
    expect(page.locator(".tool .error")).to_contain_text("999")
    expect(box).to_have_value("Half a thought")
    press(page, next(move for move in moves(page, "#sheet") if move.startswith("drop:")))
    expect(box).to_have_value("Half a thought")
    settle(page, lambda: box.press("Control+Enter"))
    page.reload()
    expect(box).to_have_value("")
    expect(page.locator(".prose")).to_contain_text(["Half a thought"])


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_a_scene_is_played_without_scripts(in_a_scene, user):
    page = in_a_scene
    page.fill("#stage [name=text]", "I knocked.")
    page.get_by_role("radio", name="Ask").check()
    page.fill("[name=ask-question]", "Does anybody come?")
    page.keyboard.press("Enter")
    expect(page.locator(".result")).to_contain_text("Does anybody come?")
    page.fill("#stage [name=text]", "So I left.")
    page.get_by_role("button", name="End the scene").click()
    expect(page.locator("#latest .writing")).to_have_text(["I knocked.", "So I left."])
