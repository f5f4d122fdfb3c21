"""From a click to the next painted frame, in Chromium as a slow phone."""

import os
import shutil
from statistics import median

from playwright.sync_api import sync_playwright

from game.play.moves import make_move
from tests.benchmarks import campaigns
from tests.benchmarks.bench import url
from tests.benchmarks.pages import fighting
from tests.benchmarks.report import Figure, ms

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
# A message posted from an animation frame is handled once that frame has been painted. If a picture in view
# is still blank then, the clock runs on to the frame that has it.
CLICK = """(selector) => new Promise((done, fail) => {
  setTimeout(() => fail(new Error(`${selector} did nothing`)), 20000);
  const main = document.querySelector("main");
  const [button, channel] = [document.querySelector(selector), new MessageChannel()];
  const awaitPaint = () => requestAnimationFrame(() => channel.port2.postMessage(0));
  let painted;
  channel.port1.onmessage = () => {
    painted = performance.now();
    for (const picture of main.querySelectorAll("use[href^='/']")) {
      const {top, bottom} = picture.ownerSVGElement.getBoundingClientRect();
      const blank = bottom > 0 && top < innerHeight && !picture.getBBox().width;
      if (blank) picture.addEventListener("load", awaitPaint);
    }
  };
  new MutationObserver((changes, observer) => {
    observer.disconnect();
    awaitPaint();
    // Long enough for pictures, motion and odds to be over.
    setTimeout(() => done((painted - start) / 1000), 350);
  }).observe(main.querySelector("[name=revision]") ?? main, {childList: true, attributeFilter: ["value"]});
  const start = performance.now();
  button.click();
})"""
FETCHED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map((entry) => [entry.name, entry.transferSize])"""


def run(bench, report):
    # Playwright runs an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    loads, again = [], []

    def rows(floor, page):
        for name, loaded, button in _cases(bench):
            loads.append(_weight(browser, bench, loaded))
            page.goto(bench.server.url + url(loaded))
            pairs = []
            for _ in range(bench.rounds(10) + 1):
                pairs.append((_slow_click(floor, "button"), _slow_click(page, button)))
                page.evaluate(CLICK, "[name=undo]")
            fetched = [name.partition("#")[0] for name, size in page.evaluate(FETCHED) if size]
            pictures = [name for name in fetched if "/pictures/" in name]
            again.append(len(pictures) - len(set(pictures)))
            least, click = map(median, zip(*pairs[1:], strict=True))
            yield [name, ms(least), ms(click), Figure(click / least, 2)]

    with sync_playwright() as playwright:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        floor = _phone(browser, bench.floor_server, bench.floor_session)
        floor.goto(bench.floor_server.url)
        method = "At 360 px with the CPU slowed fourfold, beside a bare fetch and swap of the floor's page."
        measured = rows(floor, _phone(browser, bench.server, bench.session))
        report.table("From click to paint", method, ["Move", "Floor", "Click", "Ratio"], measured)
        loads.append(_weight(browser, bench, bench.new))
    weights = [
        ["First load", Figure(max(loads) / 1000, 150, " KB")],
        ["Pictures fetched twice", Figure(sum(again), 0, "")],
    ]
    method = "As transferred, headers included, with an empty cache. The heaviest of five screens."
    report.table("The play page's weight", method, ["", "Measured"], weights)


def _cases(bench):
    yield "Opening the market", bench.campaign(campaigns.opening("clicks")), "[value=market]"
    shopping = bench.campaign(campaigns.opening("clicks"))
    make_move(shopping, "0", "market")
    yield "Buying", shopping, "[value='buy:torch']"
    yield "A step on the map", bench.campaign(campaigns.opening("clicks")), ".exits [name=move]"
    yield "A round of a fight", fighting(bench, "troll", vitality=9), "[value=defensive]"


def _phone(browser, server, session):
    context = browser.new_context(**PHONE)
    context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
    return context.new_page()


def _weight(browser, bench, loaded):
    page = _phone(browser, bench.server, bench.session)
    page.goto(bench.server.url + url(loaded), wait_until="networkidle")
    fetched = page.evaluate(FETCHED)
    page.context.close()
    return sum(size for _, size in fetched)


def _slow_click(page, selector):
    """A slowed page spins even while it is idle, and would take a core from the other page's server."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    seconds = page.evaluate(CLICK, selector)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()
    return seconds
