"""Playing by the buttons on the screen."""

from playwright.sync_api import expect

from tests.server import PASSWORD

# Summed up in the page, since the whole of axe's report is slow to carry out of it.
VIOLATIONS = """async (options) => (await axe.run({...options, resultTypes: ["violations"]})).violations
  .map((rule) => `${rule.id}: ${rule.nodes[0].html.slice(0, 120)}`)"""


def sign_up(page, url, name="maud"):
    page.goto(f"{url}/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.press("[name=password2]", "Enter")


def scene(page):
    return page.locator("#stage").get_attribute("data-scene")


def revision(page):
    return page.locator("#stage [name=revision]").input_value()


def moves(page, within="#stage"):
    return [button.get_attribute("value") for button in page.locator(f"{within} [name=move]").all()]


def after(page, action):
    """Do something that makes a move, and wait for the screen to show it."""
    before = revision(page)
    action()
    expect(page.locator("#stage [name=revision]")).not_to_have_value(before)
    expect(page.locator("[data-unfinished]")).to_have_count(0)


def press(page, move):
    button = page.locator(f'[name=move][value="{move}"]').first
    for fold in page.locator("details:not([open])", has=button).all():
        fold.locator("summary").click()
    after(page, button.click)


def carry_on(page):
    """The first large button, except that fights are fought and a full pack is lightened."""
    offered = moves(page)
    wanted = [move for move in offered if move in ("fight", "fight-on", "attack") or move.startswith("drop:")]
    press(page, wanted[-1] if wanted else offered[len(moves(page, "#stage :is(.street, .story)"))])
