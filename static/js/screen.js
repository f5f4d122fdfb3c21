// Puts the reply to a move on the play screen. What cannot be seen is not even parsed until the rest has been painted.
const drawScreen = (() => {
  const stage = () => document.getElementById("stage");
  const announce = (name, detail) => stage().dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  // The pause lets the frame reach the glass. A hidden tab has no frames.
  const afterPaint = (work) => (document.hidden ? work() : requestAnimationFrame(() => setTimeout(work, 10)));

  // Folds stay as the player left them.
  const folds = new Map();
  document.addEventListener("click", ({ target }) => {
    const fold = target.closest("summary")?.closest("[data-fold]");
    if (fold) folds.set(fold.dataset.fold, !fold.open);
  });

  // Gives the nodes, with each outermost [data-piece] left empty, and the markup of those. See play/parts.jinja.
  const parser = document.createElement("template");
  function parse(html) {
    const contents = [];
    let outside = "", depth = 0;
    for (const bit of html.split(/(<!--\/?piece-->)/)) {
      if (bit === "<!--piece-->" && depth++ === 0) contents.push("");
      else if (bit === "<!--/piece-->" && --depth === 0) continue;
      else if (depth) contents[contents.length - 1] += bit;
      else outside += bit;
    }
    parser.innerHTML = outside;
    if (folds.size) for (const fold of parser.content.querySelectorAll("[data-fold]")) fold.open = folds.get(fold.dataset.fold) ?? fold.open;
    return [parser.content, contents];
  }

  // The markup that each piece is waiting for, and the markup that it has.
  const waiting = new Map(), drawn = new WeakMap();
  const piecesOf = (root) =>
    [...root.querySelectorAll("[data-piece]")].filter((piece) => piece.parentElement.closest("#stage, [data-piece]") === root);
  // Markup that fetches something, such as the odds, must fetch it again.
  const outdated = (piece, html) => drawn.get(piece) !== html || html.includes(" hx-get=");
  const queue = (pieces, contents) => pieces.forEach((piece, at) => outdated(piece, contents[at]) && waiting.set(piece, contents[at]));

  function fill(wanted) {
    for (const [piece, html] of waiting) {
      if (!wanted(piece)) continue;
      waiting.delete(piece);
      drawn.set(piece, html);
      const [fresh, contents] = parse(html);
      motion.around(piece, () => patch.children(piece, fresh));
      if (contents.length) queue(piecesOf(piece), contents);
    }
  }

  const unfolded = (piece) => !piece.closest("details:not([open])");
  // Whatever is above the window counts, since a change in its height would move the rest.
  function inView(piece) {
    const { top, width } = piece.getBoundingClientRect();
    return (top < innerHeight && width > 0) || piece.contains(document.activeElement);
  }
  // The foot of the stage, and the sheet, map and chronicle. Other pieces wait only while they are folded away.
  const MAY_BE_FAR = ".below, :not(#stage *)";

  function finish() {
    if (!document.body.hasAttribute("data-unfinished")) return;
    document.body.removeAttribute("data-unfinished");
    fill(() => true);
    htmx.process(stage());
  }
  // No key or click may find a button of the move before.
  for (const type of ["keydown", "pointerdown", "click"]) addEventListener(type, finish, true);

  return (reply, status) => {
    finish();
    const [nodes, contents] = parse(reply);
    const [fresh, ...others] = nodes.children;
    // Measured now, while that takes no layout.
    const seen = new Set([...document.querySelectorAll("[data-piece]")].filter((piece) => piece.matches(MAY_BE_FAR) && inView(piece)));
    if (fresh.matches(".mapped")) seen.add(document.getElementById("drawing"));
    announce("stage:leaving", { fresh });

    // Scripts keep drafts and tabs on the writing page, and start again on a new one.
    if (stage().matches(".writing-page") || fresh.matches(".writing-page")) stage().replaceWith(fresh);
    else motion.around(stage(), () => patch.node(stage(), fresh));
    const beside = others.map((other) => document.getElementById(other.id));
    beside.forEach((old, at) => patch.node(old, others[at]));
    queue([...piecesOf(stage()), ...beside.filter((old) => old.hasAttribute("data-piece"))], contents);
    fill((piece) => (piece.matches(MAY_BE_FAR) ? seen.has(piece) : unfolded(piece)));
    announce("stage:drawn", { status });
    // A shorter stage, or a scroll, may have brought more into view.
    fill((piece) => unfolded(piece) && inView(piece));

    document.body.toggleAttribute("data-unfinished", true);
    afterPaint(finish);
  };
})();
