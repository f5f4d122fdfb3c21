// Completes a name after [[ in the player's writing, or in a box that asks for one, and makes new ones.
(() => {
  const OPEN_LINK = /\[\[([^[\]|\n]{0,80})$/;
  const list = Object.assign(document.createElement("ul"), { id: "names", role: "listbox", ariaLabel: "Names", popover: "manual" });
  let box = null, asking = null;

  const typedIn = (field) => (field.dataset.completes ? field.value : field.value.slice(0, field.selectionEnd).match(OPEN_LINK)?.[1]);
  const chosen = () => list.querySelector('[aria-selected="true"]');

  function close() {
    asking?.abort();
    list.remove();
    box?.removeAttribute("aria-activedescendant");
    box?.removeAttribute("aria-controls");
    box = null;
  }

  function select(option) {
    for (const each of list.children) each.ariaSelected = each === option;
    if (option) box.setAttribute("aria-activedescendant", option.id);
  }

  // Over the page, so that the text holds still. Beneath the box, unless there is more room above it.
  function place(field) {
    const { top, bottom, left } = field.getBoundingClientRect();
    const below = visualViewport.offsetTop + visualViewport.height - bottom - 8, above = top - visualViewport.offsetTop - 8;
    const under = below >= Math.min(list.scrollHeight, above);
    list.style.maxHeight = `${under ? below : above}px`;
    list.style.top = `${under ? bottom + 2 : top - list.offsetHeight - 2}px`;
    list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - 12)}px`;
  }

  async function offer(field) {
    const typed = typedIn(field), sort = field.dataset.completes ?? "";
    if (typed === undefined) return close();
    asking?.abort();
    asking = new AbortController();
    const query = new URLSearchParams({ name: typed, sort });
    try {
      const reply = await fetch(`${field.form.dataset.names}?${query}`, { signal: asking.signal, redirect: "error" });
      list.innerHTML = reply.ok ? await reply.text() : "";
    } catch {
      // Overtaken by the next letter, or offline. A link can always be typed in full.
      return;
    }
    if (sort) for (const option of list.querySelectorAll("[data-new]")) option.remove();
    if (!list.children.length || document.activeElement !== field) return close();
    [...list.children].forEach((option, at) => (option.id = `name-${at}`));
    box = field;
    if (list.previousElementSibling !== field) field.after(list);
    list.togglePopover(true);
    place(field);
    field.setAttribute("aria-controls", list.id);
    // Enter never makes somebody new unless they were picked, nor replaces a foe's name that was typed whole.
    select(sort ? null : list.querySelector("li:not([data-new])"));
  }

  function take({ dataset: { name, new: sort } }) {
    const field = box, end = field.selectionEnd;
    if (field.dataset.completes) field.value = name;
    else {
      const start = end - typedIn(field).length, closed = field.value.startsWith("]]", end);
      field.setRangeText(`${name.replaceAll("[", "(").replaceAll("]", ")").replaceAll("|", "/")}]]`, start, closed ? end + 2 : end, "end");
    }
    field.dispatchEvent(new Event("input", { bubbles: true }));
    close();
    if (sort) htmx.ajax("POST", field.form.dataset.names, { source: document.body, values: { name, sort }, swap: "none" });
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-names] :is(textarea, [data-completes], [data-links])")) offer(target);
  });
  document.addEventListener("keydown", (press) => {
    if (press.target !== box || press.isComposing || press.ctrlKey || press.metaKey) return;
    const options = [...list.children], step = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    if (step) select(options.at((options.indexOf(chosen()) + step) % options.length));
    else if (press.key === "Escape") close();
    else if (["Enter", "Tab"].includes(press.key) && chosen() && typedIn(box) !== undefined) take(chosen());
    else return;
    press.preventDefault();
    press.stopImmediatePropagation();
  }, true);
  // The box keeps the focus, and so the caret.
  list.addEventListener("mousedown", (press) => press.preventDefault());
  list.addEventListener("click", ({ target }) => target.closest("li") && typedIn(box) !== undefined && take(target.closest("li")));
  addEventListener("scroll", ({ target }) => box && target !== list && place(box), true);
  document.addEventListener("focusout", ({ target }) => target === box && setTimeout(close));
})();
