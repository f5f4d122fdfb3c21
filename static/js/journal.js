// Small comforts for the journal. Every page works without them.
(() => {
  document.addEventListener("keydown", (press) => {
    const form = press.target.closest?.("form[data-draft]");
    if (!form || press.key !== "Enter" || !(press.ctrlKey || press.metaKey)) return;
    press.preventDefault();
    form.requestSubmit();
  });

  // Any tool reloads the journal page, so the tab remembers what is in the others.
  for (const field of document.querySelectorAll("[data-desk] .tool-row :is(input, select)")) {
    const key = `scrawl-desk/${field.closest("[data-desk]").dataset.desk}/${field.name}`;
    const keep = () => sessionStorage.setItem(key, field.value);
    if (field !== document.activeElement) field.value = sessionStorage.getItem(key) ?? field.value;
    field.addEventListener("input", keep);
    if (field.form.dataset.clears !== field.name) continue;
    field.form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
      if (xhr.status === 200 && field.value === requestConfig.parameters[field.name]) field.value = "";
      keep();
    });
  }

  // A fold holds only a link to its dice until it is first opened. Toggles do not bubble.
  document.addEventListener("toggle", ({ target: fold }) => {
    const link = fold.open && fold.querySelector(":scope > .fold > a:only-child");
    if (link) htmx.ajax("GET", link.href, { source: link, target: link.parentElement });
  }, true);

  document.querySelector("[data-select]")?.addEventListener("focus", ({ target }) => target.select());
})();
