// Puts the reply to a move on the play screen. What cannot be seen is not even parsed until the rest has been painted.
const drawScreen = (() => {
  // play/parts.jinja puts this at each end of the contents of a [data-piece].
  const CUT = "<!--piece-->";
  const stage = () => document.getElementById("stage");
  const announce = (name, detail) => stage().dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  const afterPaint = (work) => document.hidden ? work() : requestAnimationFrame(() => setTimeout(work, 10));

  // Folds stay as the player left them.
  const folds = new Map();
  document.addEventListener("click", ({ target }) => {
    const fold = target.closest("summary")?.closest("[data-fold]");
    if (fold) folds.set(fold.dataset.fold, !fold.open);
  });

  const parser = document.createElement("template");
  function parse(html) {
    parser.innerHTML = html;
    if (folds.size) for (const fold of parser.content.querySelectorAll("[data-fold]")) fold.open = folds.get(fold.dataset.fold) ?? fold.open;
    return parser.content;
  }

  const drawn = new WeakMap();
  function fill([piece, html]) {
    if (drawn.get(piece) === html) return;
    drawn.set(piece, html);
    const before = motion.read(piece);
    patch.children(piece, parse(html));
    motion.show(piece, before);
  }

  // Whatever is above the window counts, since a change in its height would move the rest.
  function matters([piece]) {
    const { top, width } = piece.getBoundingClientRect();
    return top < innerHeight && width > 0;
  }

  function drawStage(fresh) {
    const old = stage();
    // Scripts keep drafts and tabs on the writing page, and start again on a new one.
    if (old.matches(".writing-page") || fresh.matches(".writing-page")) return old.replaceWith(fresh);
    const before = motion.read(old);
    patch.node(old, fresh);
    motion.show(old, before);
  }

  let finish = () => {};
  function draw(reply, status) {
    finish();
    const cuts = reply.split(CUT);
    const contents = cuts.filter((_, at) => at % 2);
    const [fresh, ...others] = parse(cuts.filter((_, at) => at % 2 === 0).join("")).children;
    const inStage = contents.splice(0, fresh.querySelectorAll("[data-piece]").length);
    const shells = others.map((other) => [document.getElementById(other.id), other]);
    const beside = shells.filter(([, other]) => other.hasAttribute("data-piece")).map(([piece], at) => [piece, contents[at]]);
    const waiting = new Set(beside);
    const fillAll = (pieces) => pieces.forEach((each) => waiting.delete(each) && fill(each));
    const seen = beside.filter((each) => matters(each) || (each[0].id === "drawing" && fresh.matches(".mapped")));

    announce("stage:leaving");
    drawStage(fresh);
    for (const [old, other] of shells) patch.node(old, other);
    const own = [...stage().querySelectorAll("[data-piece]")].map((piece, at) => [piece, inStage[at]]);
    for (const each of own) waiting.add(each);
    fillAll([...seen, ...own.filter(([piece]) => piece.closest("details").open)]);
    announce("stage:drawn", { status });
    // A shorter stage, or a scroll, may have brought more into view.
    fillAll(beside.filter((each) => waiting.has(each) && matters(each)));

    const rest = (finish = () => {
      finish = () => {};
      fillAll([...waiting]);
      htmx.process(stage());
    });
    afterPaint(() => finish === rest && rest());
  }

  // No key or click may find a button of the move before.
  for (const type of ["keydown", "pointerdown", "click"]) addEventListener(type, () => finish(), true);

  return draw;
})();
