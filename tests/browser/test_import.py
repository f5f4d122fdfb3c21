from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from game.campaigns import room
from game.homebrew import shelf
from tests.factories import CampaignFactory, EntryFactory
from tests.game.archive.files import download
from tests.game.journal.stories import url
from tests.server import PASSWORD
from tests.site.test_urls import homebrew


def test_a_campaign_is_downloaded_previewed_and_imported_without_scripts(browser, server, tmp_path):
    with browser.new_context(java_script_enabled=False, base_url=server.url) as context:
        page = context.new_page()
        page.goto("/accounts/signup/")
        for name, value in {"username": "maud", "password1": PASSWORD, "password2": PASSWORD}.items():
            page.fill(f"[name={name}]", value)
        page.press("[name=password2]", "Enter")
        page.wait_for_url(lambda url: "signup" not in url)
        page.goto("/characters/")
        page.click("button[name=roll]")
        page.goto("/campaigns/1/journal/")
        with page.expect_download() as saved:
            page.get_by_role("link", name="Whole campaign").click()
        saved.value.save_as(tmp_path / "tale.json")
        page.goto("/characters/")
        page.get_by_role("link", name="Import a campaign").click()
        page.set_input_files("[name=file]", tmp_path / "tale.json")
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Import this campaign").click()
        assert page.url.endswith("/campaigns/2/")
        assert page.locator("[data-scene=town]").count() == 1


def test_a_download_restores_an_account(
    signed_in_page, live_server, user, other_user, other_client, check_accessible
):
    page = signed_in_page
    (
        CampaignFactory(owner=other_user),
        CampaignFactory(owner=other_user, hero__name="Wat Nettle", seed="other"),
    )
    shelf.keep(other_user, homebrew("Larder"))
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{live_server.url}/accounts/")
    page.get_by_role("link", name="Restore from a download").click()
    file = {"name": "data.zip", "mimeType": "application/zip", "buffer": download(other_client)}
    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("checkbox").first.uncheck()
    check_accessible(page)
    page.get_by_role("button", name="Restore").dblclick()
    page.wait_for_url("**/characters/**")
    expect(page.get_by_text("Wat Nettle").first).to_be_visible()
    assert (user.campaigns.count(), user.homebrew.count()) == (1, 4)


def test_a_full_account_is_told_why_a_move_is_refused(
    signed_in_page, live_server, user, settings, monkeypatch
):
    settings.ACCOUNT_MEGABYTES = 1
    monkeypatch.setattr(room, "_leeway", {})
    EntryFactory(campaign=CampaignFactory(owner=user).campaign, text="x" * 1_000_000)
    signed_in_page.goto(live_server.url + url(CampaignFactory(owner=user), ""))
    signed_in_page.locator("button[name=move]:visible").first.click()
    expect(signed_in_page.locator("#alert")).to_contain_text("can keep 1 MB")


@pytest.mark.parametrize(("encoding", "cut"), [("identity", 100), ("gzip", 100), ("gzip", 0)])
def test_a_download_fails_in_the_browser_just_when_it_is_cut_off(encoding, cut, page, user, signed_in):
    response = signed_in.get(
        url(CampaignFactory(owner=user), "export.json"), headers={"Accept-Encoding": encoding}
    )
    content = response.getvalue()

    class Cutting(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            for name, value in response.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content[: len(content) - cut])

    with ThreadingHTTPServer(("127.0.0.1", 0), Cutting) as proxy:
        Thread(target=proxy.serve_forever).start()
        try:
            page.set_content(f'<a href="http://127.0.0.1:{proxy.server_port}/">Take it</a>')
            with page.expect_download() as saved:
                page.click("a")
            assert bool(saved.value.failure()) == bool(cut)
        finally:
            proxy.shutdown()
