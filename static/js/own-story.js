// Comforts for the writing page and its toolbar. Everything works without them.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const hasKeyboard = matchMedia("(hover: hover)").matches;

  // A tab that is pressed again closes, and one that opens takes the caret.
  document.addEventListener("click", ({ target: tab, detail, pointerType }) => {
    if (!tab.matches('.toolbar [name="tab"]')) return;
    const bar = tab.closest(".toolbar");
    tab.checked = bar.dataset.open !== tab.value;
    bar.dataset.open = tab.checked ? tab.value : "";
    if (tab.checked) bar.scrollIntoView({ block: "nearest" });
    if (tab.checked && hasKeyboard && (detail || pointerType)) bar.querySelector(`.panel-${tab.value} > .tool [type="text"]`)?.focus();
  });

  // Enter presses the button of the tool that it is in.
  document.addEventListener("keydown", (press) => {
    const button = press.key === "Enter" && !press.isComposing && press.target.matches("input") && press.target.closest(".tool")?.querySelector(".first");
    if (!button) return;
    press.preventDefault();
    button.click();
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.matches('.tool [name="difficulty"]')) return;
    for (const option of target.closest(".tool").querySelectorAll("[data-odds]")) {
      const chance = option.dataset.odds.split("|")[target.selectedIndex];
      option.textContent = `${option.textContent.split(" · ")[0]} · ${chance} at ${target.value}+`;
    }
  });

  if (!CSS.supports("field-sizing", "content")) {
    document.addEventListener("input", ({ target }) => {
      if (!target.matches(".nib textarea")) return;
      target.style.height = "auto";
      target.style.height = `${target.scrollHeight + 2}px`;
    });
  }

  // After a result, the writing goes on from where it has landed.
  document.addEventListener("stage:drawn", ({ target }) => {
    if (!target.matches("#stage.writing-page") || target.querySelector(".notice.error")) return;
    const results = target.querySelectorAll(".result");
    if (results.length) $("#announcer").textContent = results[results.length - 1].innerText;
    if (hasKeyboard && !document.activeElement.closest("#sheet")) target.elements.text.focus({ preventScroll: true });
  });
  document.addEventListener("click", ({ target }) => {
    if (target.matches(".leaves, .leaves > div")) target.closest("form").elements.text.focus();
  });

  // The player's own tables are rolled beside the page, and land in it.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful && detail.elt.closest(".own-tables") && $("#stage.writing-page")) {
      htmx.ajax("GET", location.pathname, { source: "#margin", target: "#stage" });
    }
  });

  for (const button of document.querySelectorAll("[data-rolls]")) {
    const field = document.getElementById(button.dataset.rolls);
    let rolled = 0;
    button.hidden = false;
    button.onclick = () => (field.value = field.list.options[rolled++ % field.list.options.length].value);
  }
})();
