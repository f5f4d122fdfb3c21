// Makes an element like a fresh copy of it, and leaves alone whatever is the same, so that a slow phone has little to lay out.
const patch = (() => {
  // New dice must land and new odds be fetched, even if they look like the old.
  const ALWAYS_NEW = ".dice, .finds, [hx-get]";
  const label = (button) => (button.querySelector("b > span") ?? button).textContent;

  function alike(old, fresh) {
    if (old?.nodeName !== fresh.nodeName) return false;
    if (!fresh.tagName) return true;
    // A button that does something else must not take a press that began on the old one.
    if (fresh.tagName === "BUTTON") return old.value === fresh.value && label(old) === label(fresh);
    if (old.hasAttribute("data-piece") !== fresh.hasAttribute("data-piece")) return false;
    // A map's target can be moved. Its other symbols may be wanted where they are.
    return old.classList[0] === fresh.classList[0] && !fresh.matches(`${ALWAYS_NEW}, use:not(.m-move), .emblem, .icon, .portrait`);
  }

  function twinOf(fresh, from) {
    if (!fresh.tagName) return from?.isEqualNode(fresh) && from;
    if (fresh.matches(`${ALWAYS_NEW}, .results, .beat`)) return null;
    while (from && !from.isEqualNode(fresh)) from = from.nextSibling;
    return from;
  }

  // A block or a button is still worth keeping if those before it have gone.
  function kinOf(fresh, from) {
    if (fresh.nodeName === "DIV" || fresh.nodeName === "BUTTON") while (from && !alike(from, fresh)) from = from.nextSibling;
    return alike(from, fresh) && from;
  }

  function attributes(old, fresh) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const name of fresh.getAttributeNames()) {
      const value = fresh.getAttribute(name);
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }

  function children(old, fresh) {
    let next = old.firstChild;
    const dropUntil = (kept) => {
      while (next !== kept) {
        const gone = next;
        next = next.nextSibling;
        gone.remove();
      }
    };
    for (let child = fresh.firstChild, following; child; child = following) {
      following = child.nextSibling;
      const twin = twinOf(child, next);
      const kept = twin || kinOf(child, next);
      if (!kept) {
        old.insertBefore(child, next);
        // It takes the place of an old node of its kind, unless that may be wanted further on.
        if (next?.nodeName === child.nodeName && child.nodeName !== "use") dropUntil(next.nextSibling);
        continue;
      }
      dropUntil(kept);
      if (!twin) node(kept, child);
      next = next.nextSibling;
    }
    dropUntil(null);
  }

  function node(old, fresh) {
    if (!fresh.tagName) old.data = fresh.data;
    else {
      attributes(old, fresh);
      // What is in a piece comes by itself.
      if (!fresh.hasAttribute("data-piece")) children(old, fresh);
    }
  }

  return { node, children };
})();
