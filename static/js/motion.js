// A pip that goes out, a clock that ticks and a hex that comes out of the fog each draw the eye for a moment.
const motion = (() => {
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const all = (selector, within) => [...within.querySelectorAll(selector)];
  const lit = (gauge) => gauge.querySelectorAll(".pips b, .on").length;
  const TILES = ".map-near > use";
  const spotOf = (tile) => `${tile.getAttribute("x")} ${tile.getAttribute("y")}`;

  const read = (part) => ({
    gauges: new Map(all("[data-gauge]", part).map((gauge) => [gauge.dataset.gauge, lit(gauge)])),
    ground: new Set(all(TILES, part).map(spotOf)),
  });

  function show(part, { gauges, ground }) {
    if (still.matches) return;
    for (const gauge of gauges.size ? all("[data-gauge]", part) : []) {
      const [from, to] = [lit(gauge), gauges.get(gauge.dataset.gauge) ?? lit(gauge)].sort((a, b) => a - b);
      for (const mark of all(".pips > *, path", gauge).slice(from, to)) mark.classList.add("changed");
    }
    for (const tile of ground.size ? all(TILES, part) : []) if (!ground.has(spotOf(tile))) tile.classList.add("changed");
  }

  // Unmarked, it is the twin of the next move's, and can stay.
  document.addEventListener("animationend", ({ target }) => {
    if (!target.classList.contains("changed")) return;
    target.classList.remove("changed");
    if (!target.classList.length) target.removeAttribute("class");
  });

  function around(part, change) {
    const before = read(part);
    change();
    show(part, before);
  }

  return { around };
})();
