"""pytest-playwright's `page`, on the system's Chromium. Set CHROMIUM to a path to choose another."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.playing import VIOLATIONS
from tests.factories import CampaignFactory
from tests.game.campaigns import move

# Playwright runs an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

NAMES = ["chromium", "chromium-browser", "google-chrome"]
UNWANTED_FEATURES = [
    # Toolbars and spare processes, made afresh for each test's window, double the cost of opening one.
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton",
    # This list replaces Playwright's, which keeps Chromium predictable and off the network.
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades",
    "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch",
]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    found = next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *NAMES])), None)
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium: install it, or set CHROMIUM to its path.")
    # With no graphics card, Chromium would imitate one, which is slower than painting directly.
    args = [
        f"--disable-features={','.join(UNWANTED_FEATURES)}",
        "--disable-gpu",
        "--disable-software-rasterizer",
    ]
    return {**browser_type_launch_args, "executable_path": found, "args": args}


@pytest.fixture(scope="session")
def base_url():
    """Tests give whole addresses. The plugin's own fixture is of a kind that pytest has deprecated."""


@pytest.fixture
def page(page):
    """A page that fails its test on a script error or a breach of the content security policy."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    assert not faults


@pytest.fixture
def signed_in_page(live_server, signed_in, page):
    """`page`, logged in to `live_server` as `user`."""
    session = signed_in.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    return page


@pytest.fixture
def playing(signed_in_page, live_server, user):
    """`page, loaded = playing(("market", {}), width=360, hero__gold=5)` opens a game after those moves."""

    def open_game(*first_moves, width=None, height=740, **campaign):
        loaded = CampaignFactory(owner=user, **campaign)
        for key, fields in first_moves:
            move(loaded, key, **fields)
        if width:
            signed_in_page.set_viewport_size({"width": width, "height": height})
        signed_in_page.goto(live_server.url + loaded.campaign.get_absolute_url())
        return signed_in_page, loaded

    return open_game


@pytest.fixture
def check_accessible():
    """`check_accessible(page)` fails on any axe violation, or if the page scrolls sideways."""

    def check(page):
        # Colours caught half way through a fade would fail for contrast.
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        page.evaluate(Axe().axe_script)
        assert not page.evaluate(VIOLATIONS, {}), page.url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} is too wide"

    return check
