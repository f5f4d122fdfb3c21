from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_module_is_mended_tried_playtested_kept_and_played(signed_in_page, live_server, check_accessible):
    page = signed_in_page
    page.goto(f"{live_server.url}/homebrew/module/")
    page.get_by_role("link", name="The guide's example").click()
    editor = page.get_by_label("The module")
    text = editor.input_value()
    editor.fill(text.replace("harm = 2", "hram = 2"))
    press(page, "Check")
    page.locator("[data-line]").click()
    assert "hram" in editor.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    editor.fill(text)
    press(page, "Playtest")
    expect(page.locator(".flow rect")).to_have_count(5)
    check_accessible(page)
    page.get_by_label("Scene or dungeon").select_option("goose-reeds")
    press(page, "Try it")
    press(page, "Carry up the egg")
    expect(page.locator("h1")).to_have_text("The bridge is open")
    press(page, "Back to the text")
    expect(editor).to_have_value(text)
    press(page, "Keep it")
    page.get_by_role("link", name="make a hero").click()
    page.get_by_label("The Toll Goose").check()
    press(page, "Roll me a hero")
    expect(page.get_by_role("button", name="Ask the miller what it wants")).to_be_visible()
