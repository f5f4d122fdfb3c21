// Small comforts for the journal. Every page works without them.
(() => {
  document.addEventListener("keydown", (press) => {
    const form = press.target.closest?.("form[data-draft]");
    if (!form || press.key !== "Enter" || !(press.ctrlKey || press.metaKey)) return;
    press.preventDefault();
    form.requestSubmit(form.elements.write);
  });

  // A draft stays in the box by itself, so a spark's button goes back to the form around it.
  document.addEventListener("click", ({ target }) => target.closest("[data-apart]")?.removeAttribute("form"), true);

  // A fold holds only a link to its dice until it is first opened. Toggles do not bubble.
  document.addEventListener("toggle", ({ target: fold }) => {
    const link = fold.open && fold.querySelector(":scope > .fold > a:only-child");
    if (link) htmx.ajax("GET", link.href, { source: link, target: link.parentElement });
  }, true);

  document.querySelector("[data-select]")?.addEventListener("focus", ({ target }) => target.select());
})();
