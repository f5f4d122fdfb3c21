import os
import shutil
from base64 import b64decode

import pytest

from tests.browser.firefox import launch
from tests.factories import CampaignFactory
from tests.game.campaigns import reopen


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs Firefox.")
    with launch(program, tmp_path) as tab:
        yield tab


def test_a_move_a_draft_and_the_print_view(firefox, live_server, signed_in, user):
    loaded = CampaignFactory(owner=user)
    url, box = live_server.url + loaded.campaign.get_absolute_url(), "document.querySelector('textarea')"
    firefox.goto(live_server.url)
    firefox.evaluate(f"document.cookie = 'sessionid={signed_in.cookies['sessionid'].value}; path=/'")
    firefox.goto(url)

    firefox.click("textarea")
    firefox.type("The miller lied.")
    firefox.click("[value=market]")
    firefox.wait_for("document.querySelector('body:not([data-unfinished]) .counter .price')")
    firefox.click("[value='buy:torch']")
    firefox.wait_for("document.querySelector('.purse').innerText.includes('24')")
    assert reopen(loaded).game.hero.gold == 24
    assert firefox.evaluate("document.querySelector('.place use').getBBox().width") > 0

    firefox.goto(url)
    firefox.wait_for(f"{box}.value === 'The miller lied.'")
    firefox.evaluate(f"{box}.form.requestSubmit()")
    firefox.wait_for(f"{box}.value === ''")

    firefox.goto(f"{url}journal/print/")
    assert "The miller lied." in firefox.evaluate("document.body.innerText")
    assert b64decode(firefox.pdf()).startswith(b"%PDF")
