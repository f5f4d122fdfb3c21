// A swap for htmx that leaves alone whatever a move did not change, so that a slow phone has little to lay out.
(() => {
  // New dice must land, and a button that says something else must not take a press that began on the old one.
  const WHOLE = "button, .results, [hx-get], .emblem, .icon, .portrait";
  const alike = (old, fresh) =>
    old?.nodeName === fresh.nodeName && fresh.firstElementChild && old.classList[0] === fresh.classList[0] && !fresh.matches(WHOLE);

  function twinOf(fresh, from) {
    if (!fresh.tagName) return from?.isEqualNode(fresh) && from;
    if (fresh.matches(".results, [hx-get]")) return null;
    while (from && !from.isEqualNode(fresh)) from = from.nextSibling;
    return from;
  }

  function patch(old, fresh) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    let next = old.firstChild;
    const dropUntil = (kept) => {
      while (next !== kept) {
        const gone = next;
        next = next.nextSibling;
        gone.remove();
      }
    };
    for (const child of [...fresh.childNodes]) {
      const twin = twinOf(child, next);
      if (twin) dropUntil(twin);
      else if (alike(next, child)) patch(next, child);
      else {
        old.insertBefore(child, next);
        // It takes the place of an old node of its kind, unless that may be wanted further on.
        if (next?.nodeName === child.nodeName && child.nodeName !== "use") dropUntil(next.nextSibling);
        continue;
      }
      next = next.nextSibling;
    }
    dropUntil(null);
  }

  // Folds stay as the player left them.
  const folds = new Map();
  document.addEventListener("click", ({ target }) => {
    const fold = target.closest("summary")?.closest("[data-fold]");
    if (fold) folds.set(fold.dataset.fold, !fold.open);
  });

  // Marked, it is replaced. Otherwise sending.js would take the next press for a repeat of this one.
  document.addEventListener("submit", ({ submitter }) => submitter?.toggleAttribute("data-pressed", true));

  htmx.defineExtension("patch", {
    isInlineSwap: (style) => style === "patch",
    handleSwap(style, target, fragment) {
      if (style !== "patch") return false;
      for (const fold of fragment.querySelectorAll("[data-fold]")) fold.open = folds.get(fold.dataset.fold) ?? fold.open;
      const fresh = fragment.firstElementChild;
      // htmx reads a form's address only once.
      if (fresh.getAttribute("hx-post") !== target.getAttribute("hx-post")) {
        target.replaceWith(fresh);
        return [fresh];
      }
      patch(target, fresh);
      return [...target.querySelectorAll("[hx-get], [hx-post]")];
    },
  });
})();
