// Keys, map clicks and look-ups for the play screen, and keeping the player's place across a swap.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const moveButton = (id, within = "main") => $(`${within} [name="move"][value="${CSS.escape(id)}"]`);
  // Enter must not buy a reroll, drop something, record a real die, or hurry past a death or a victory.
  const firstButton = () => $('#stage:not([data-deliberate]) :is(.main [name="move"], .place[aria-expanded="true"])');
  const buttons = () => $("#stage .moves.main");
  const scene = () => $("#stage").dataset.scene;
  const counter = () => $('#stage .place[aria-expanded="true"]')?.textContent;
  const topOf = (element) => element?.getBoundingClientRect().top;
  const heightOf = (element) => element.getBoundingClientRect().height;

  // How far the first button reaches below the window.
  function overhang() {
    const button = firstButton() ?? $("#stage:not([data-ending]) .main button");
    return (button?.getBoundingClientRect().bottom ?? 0) - (topOf($(".tabs")) || innerHeight);
  }
  // How far the page can rise before the vitals cover this.
  const headroom = (element) => topOf(element) - heightOf($(".vitals"));
  const dice = () => $("#stage .results") ?? $("#stage .story");

  // The page moves only when it must: to show the start of the story, or else the first button.
  // Once a fight is going on, a crowd of foes gives way to both the dice and the button.
  function bringIntoView(goesOn, held) {
    const astray = held ? headroom(dice()) < -1 : headroom($("#stage .story")) < -1 || overhang() > 0;
    if (astray) scrollBy(0, topOf($(".mapped ~ #map") ?? $("#stage")));
    if (goesOn && overhang() > 0) scrollBy(0, Math.max(0, Math.min(overhang() + 6, headroom(dice()))));
  }

  // Between rounds or tables the buttons stay under the pointer. A long story pushes its title off the top,
  // but never its dice. A short one brings the title back, and is padded.
  function holdButtons(before) {
    const story = $("#stage .story");
    const drift = () => topOf(buttons()) - before;
    scrollBy(0, Math.min(drift(), Math.max(0, headroom(dice()))));
    if (drift() < -1) story.style.minHeight = `${Math.min(heightOf(story) - drift(), innerHeight * 0.7)}px`;
  }

  let place = null;
  document.addEventListener("stage:leaving", ({ target, detail: { fresh } }) => {
    const focused = document.activeElement;
    const swapped = focused.closest("#stage, #sheet");
    const shelf = focused.closest(".shelf");
    place = {
      refocus: swapped !== null || focused === document.body,
      // A shelf or the pack is worked through in place. Anywhere else, the next thing is the first button.
      again: focused.closest(".shelf, .main, #sheet") && [focused.value, focused.textContent.slice(0, 6)],
      onSheet: focused.closest("#sheet") !== null,
      scene: scene(),
      counter: counter(),
      buttonsAt: topOf(buttons()),
      shelf: shelf && { name: shelf.dataset.fold, at: topOf(shelf) },
    };
    // Another kind of stage will not keep the focused button, and removing it would style a half-drawn page.
    if (swapped && (fresh.className !== target.className || fresh.dataset.scene !== scene())) focused.blur();
  });

  document.addEventListener("stage:drawn", () => {
    // At death's door the title names the roll in question, so it must show.
    const goesOn = scene() === place.scene && ["fight", "treasure"].includes(scene()) && !$("#stage.dire");
    const held = goesOn && buttons() && place.buttonsAt > 0;
    if (held) holdButtons(place.buttonsAt);
    // A place that has just opened takes the focus.
    const opened = counter() && counter() !== place.counter;
    const same = place.again?.[0] && !opened ? moveButton(place.again[0]) : null;
    const repeatable = same?.checkVisibility() && same.textContent.startsWith(place.again[1]) && !$("#stage .advice.urgent, #stage.dire, #stage[data-deliberate]");
    const shelf = place.shelf && $(`.shelf[data-fold="${CSS.escape(place.shelf.name)}"]`);
    const next = (repeatable ? same : firstButton()) ?? $("#stage h1");
    if (place.refocus) next.focus({ preventScroll: true });
    if (shelf) scrollBy(0, topOf(shelf) - place.shelf.at);
    else if (!place.onSheet) bringIntoView(goesOn, held);
    // Reading what is rendered takes time, so it waits until the move has been painted.
    setTimeout(() => ($("#announcer").textContent = `${$("#stage .story").innerText}. ${$("#stage .vitals").textContent}`), 100);
    place = null;
  });

  // A run of clicks on one spot was meant for the fight, not for the death or ending that has come up under it.
  let run = null;
  document.addEventListener("click", (event) => {
    if (!event.detail) return;
    const { clientX: x, clientY: y, timeStamp: at, target } = event;
    const goesOn = run && Math.hypot(x - run.x, y - run.y) < 12 && at - run.at < 1200;
    const grave = target.closest('#stage[data-ending] button, #stage.dire [value="answer:accept"]');
    if (grave && goesOn) event.preventDefault();
    run = { x, y, at };
  }, true);

  document.addEventListener("click", (event) => {
    const spot = event.target.closest("#map [data-move]");
    if (spot) moveButton(spot.dataset.move)?.click();
    const link = event.target.closest("a[data-about], #lookup a[href^='/reference/'][href$='/']:not([data-page])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    htmx.ajax("GET", link.href, "#lookup-body").then(() => $("#lookup").open || $("#lookup").showModal());
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target, offsetX: x, offsetY: y }) => {
      if (target === dialog && (x < 0 || y < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight)) dialog.close();
    });
  }

  Object.assign($("#show-keys"), { hidden: !matchMedia("(hover: hover)").matches, onclick: () => $("#help").showModal() });

  // A market is dozens of Tabs long, so the arrows go from row to row.
  function stepAlong(event) {
    const stops = [...document.querySelectorAll("#stage.counter :is(.place[aria-expanded=true], .main button, .shelf button, .shelf summary)")]
      .filter((stop) => !stop.disabled && stop.checkVisibility());
    const at = stops.indexOf(event.target);
    const down = event.key === "ArrowDown";
    const next = at >= 0 ? stops[at + (down ? 1 : -1)] : down && stops.find((stop) => stop.matches(".shelf button"));
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const typing = target.closest("input, textarea, select, [contenteditable]");
    if (typing || $("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "ArrowDown" || key === "ArrowUp") stepAlong(event);
    // A held key would play a whole fight unseen.
    if (event.repeat) return;
    // By position, so that the keys are in the same places on every layout.
    const position = key.length === 1 && event.code.match(/^(?:Key|Digit|Numpad)(\w)$/)?.[1].toLowerCase();
    if (key === "?") $("#help").showModal();
    else if (key === "Enter" && !target.closest("a, button, summary")) firstButton()?.click();
    else if (position === "r") $("#stage .offers button")?.focus();
    else if (position) $(`#stage [aria-keyshortcuts="${position}"]`)?.click();
  });

  // A page brought back by the browser's history may be many moves old.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
