import pytest
from playwright.sync_api import expect

from game.journal import tools, writing
from game.journal.models import Share
from tests.factories import CampaignFactory, EntryFactory, NoteFactory, PersonFactory
from tests.game.journal.stories import AWKWARD, HIT, MISS, happen, texts, url


@pytest.fixture
def loaded(user):
    loaded = CampaignFactory(owner=user)
    happen(loaded, 1, MISS, PersonFactory(called="Old Nance"))
    happen(loaded, 2, HIT, "Beat a goblin.", "Slept.")
    return loaded


def test_a_sentence_unfolds_and_can_be_hidden_and_put_back(signed_in_page, live_server, loaded):
    page = signed_in_page
    page.goto(live_server.url + url(loaded))
    page.get_by_text("Beat a goblin.").click()
    expect(page.locator("[open] .events li")).to_contain_text([MISS.text, HIT.text])
    page.get_by_role("button", name="Hide").click()
    expect(page.get_by_text("Beat a goblin.")).to_have_count(0)
    page.get_by_role("button", name="Put it back").click()
    expect(page.get_by_text("Beat a goblin.")).to_be_visible()


def test_the_box_grows_and_takes_a_question_or_dice(signed_in_page, live_server, loaded):
    page = signed_in_page
    page.goto(live_server.url + url(loaded, ""))
    box, latest = page.locator("#chronicle textarea"), page.locator("#latest")
    for typed in ("Is it locked?", "2d6"):
        box.fill(typed)
        box.press("Control+Enter")
        expect(latest).to_contain_text(f"{typed} →")
    small = box.bounding_box()["height"]
    box.fill("A line.\n" * 8)
    assert box.bounding_box()["height"] > 2 * small
    page.locator("#oracles > summary").click()
    page.get_by_role("button", name="Twist").click()
    expect(latest).to_contain_text("Twist →")
    expect(box).to_have_value("A line.\n" * 8)


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_writing_and_rewording_work_without_scripts(signed_in_page, live_server, loaded):
    page = signed_in_page
    page.goto(live_server.url + url(loaded))
    page.locator("textarea").fill("No scripts here.")
    page.get_by_role("button", name="Write", exact=True).click()
    page.get_by_text("Beat a goblin.").click()
    page.get_by_role("link", name="Dice and wording").click()
    expect(page.get_by_text(HIT.text)).to_be_visible()
    page.get_by_label("Its wording").fill("Beat a very large goblin.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".days").first).to_contain_text("very large")
    assert texts(loaded) == ["Beat a very large goblin.", "Slept.", "No scripts here."]


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_every_page_is_accessible(signed_in_page, live_server, loaded, check_accessible, width, scheme):
    page, campaign = signed_in_page, loaded.campaign
    entry = EntryFactory(campaign=campaign, text=f"# A night\n\n{AWKWARD} [[Old Nance]] {'long' * 40}")
    writing.revise(campaign, entry.pk, f"{entry.text}\n\n- rope", writing.fingerprint(entry.text))
    tools.ask_oracle(campaign, "Is it locked?", "even")
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    pages = [f"journal/{entry.pk}/", "notes/", "notes/?name=Old+Nance", "journal/print/", "journal/share/"]
    shared = Share.objects.create(campaign=campaign).get_absolute_url()
    for address in [shared, *(url(loaded, rest) for rest in pages)]:
        page.goto(live_server.url + address)
        check_accessible(page)
    page.goto(live_server.url + url(loaded))
    page.get_by_text("Beat a goblin.").click()
    expect(page.locator("[open] .events")).to_be_visible()
    check_accessible(page)


def test_a_spark_on_the_journal_page_leaves_a_half_typed_question(signed_in_page, live_server, loaded):
    page = signed_in_page
    page.goto(live_server.url + url(loaded))
    page.fill("#box textarea", "Is the miller")
    page.locator("#oracles > summary").click()
    page.get_by_role("button", name="Twist").click()
    expect(page.locator(".days .tools")).to_contain_text("Twist")
    expect(page.locator("#box textarea")).to_have_value("Is the miller")


@pytest.mark.parametrize("rest", ["journal/", ""])
def test_a_spark_without_scripts_leaves_a_half_typed_question(signed_in_page, live_server, loaded, rest):
    scripted = signed_in_page.context
    with scripted.browser.new_context(
        java_script_enabled=False, storage_state=scripted.storage_state()
    ) as plain:
        page = plain.new_page()
        page.goto(live_server.url + url(loaded, rest))
        page.fill("#box textarea", "Is the <miller>")
        page.locator("#oracles > summary").click()
        page.get_by_role("button", name="Twist").click()
        expect(page.locator(".tools")).to_contain_text("Twist")
        expect(page.locator("#box textarea")).to_have_value("Is the <miller>")
    assert not loaded.campaign.entries.filter(text__contains="miller").exists()


@pytest.mark.parametrize("rest", ["journal/{}/", "notes/?name=Old+Nance"])
def test_an_abandoned_edit_is_marked_and_can_be_discarded(signed_in_page, live_server, loaded, rest):
    page, entry = signed_in_page, EntryFactory(campaign=loaded.campaign, text="Saved.")
    NoteFactory(campaign=loaded.campaign, ref="person/own-old-nance", original="Old Nance", text="Saved.")
    page.goto(live_server.url + url(loaded, rest.format(entry.pk)))
    box, discard = page.locator("textarea").first, page.get_by_role("button", name="Discard them")
    box.fill("Abandoned.")
    page.reload()
    expect(box).to_have_value("Abandoned.")
    discard.click()
    expect(box).to_have_value("Saved.")
    page.reload()
    expect(box).to_have_value("Saved.")
    expect(discard).to_be_hidden()


@pytest.mark.parametrize("rest", ["journal/{}/", "notes/?name=Zed"])
def test_the_warning_of_another_tabs_change_is_in_view(signed_in_page, live_server, loaded, rest):
    page, campaign = signed_in_page, loaded.campaign
    EntryFactory(campaign=campaign, text="Filler.\n\n" * 60)
    entry = EntryFactory(campaign=campaign, text="Start.")
    NoteFactory(campaign=campaign, ref="person/own-abe", original="Abe", text="Filler.\n\n" * 60)
    NoteFactory(campaign=campaign, ref="person/own-zed", original="Zed", text="Start.")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(live_server.url + url(loaded, rest.format(entry.pk)))
    for rows in (campaign.entries, campaign.notes):
        rows.filter(text="Start.").update(text="From another tab.")
    page.locator("textarea").first.fill("From this tab.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".writing").get_by_text("From this tab.")).to_be_in_viewport()
    expect(page.locator(".messages .warning")).to_be_in_viewport(ratio=1)
