// Keeps what is typed in a form[data-draft] in this browser until the server has it.
// Saving only ever reads the box, so focus, caret and the browser's own undo are left alone.
(() => {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const read = (key) => JSON.parse(localStorage.getItem(key));

  function keepDrafts(form) {
    const { text: box, seen } = form.elements;
    const slot = `scrawl-draft/${form.dataset.draft}/`;
    const fresh = () => slot + Math.random().toString(36).slice(2);
    const others = (form.querySelector(".leaves > div") ?? form).appendChild(element("div", { className: "other-drafts" }));
    // The box for new entries offers all of the campaign's drafts, since an undo can take away a draft's own page.
    const offered = slot.replace(/new\/$/, "");
    const drafts = (prefix = slot) =>
      Object.keys(localStorage)
        .filter((name) => name.startsWith(prefix))
        .map((name) => ({ name, ...read(name) }))
        .sort((a, b) => b.at - a.at);

    // `stored` is what this tab last saw under its key, and `typed` is whether the words are this tab's own.
    let key = fresh(), stored, typed = false, sent;

    // A draft of an edit would otherwise look just like the saved text.
    const savedSeen = seen?.value;
    const unsaved = element("p", { className: "notice warning unsaved", hidden: true });
    unsaved.append("These changes of yours have not been saved. ", element("button", {
      type: "button", textContent: "Discard them", onclick() {
        box.value = box.defaultValue;
        seen.value = savedSeen;
        save();
        box.focus();
      },
    }));
    if (seen) box.before(unsaved);

    function save() {
      // Another tab has written to the same draft, so from here on there are two.
      if (read(key)?.text !== stored) key = fresh();
      typed = true;
      if (box.value.trim() && box.value !== box.defaultValue) {
        const draft = { text: box.value, caret: box.selectionEnd, seen: seen?.value, at: Date.now() };
        localStorage.setItem(key, JSON.stringify(draft));
        sessionStorage.setItem(slot, key);
        stored = box.value;
      } else {
        localStorage.removeItem(key);
        stored = undefined;
        unsaved.hidden = true;
      }
    }

    function restore() {
      const waiting = drafts();
      const draft = waiting.find(({ name }) => name === sessionStorage.getItem(slot)) ?? waiting[0];
      if (!draft) return;
      // Typing can begin before this script has loaded. The draft is then offered instead.
      if (box.value !== box.defaultValue && box.value !== draft.text) return;
      key = draft.name;
      box.value = stored = draft.text;
      box.setSelectionRange(draft.caret, draft.caret);
      // The server has to know which text the draft began from, to notice a change made since.
      if (seen) seen.value = draft.seen;
      unsaved.hidden = box.value === box.defaultValue;
    }

    function offerOthers() {
      const waiting = drafts(offered).filter(({ name, text }) => name !== key && text !== box.value);
      others.replaceChildren(...waiting.map(({ name, text }) => {
        const choice = (textContent, use) => element("button", { type: "button", textContent, onclick() {
          if (use) {
            box.value = [box.value, text].filter(Boolean).join("\n\n");
            save();
          }
          localStorage.removeItem(name);
          offerOthers();
          box.focus();
        } });
        const offer = element("p", { className: "notice" });
        const glimpse = element("bdi", { textContent: `“${text.slice(0, 80)}${text.length > 80 ? "…" : ""}”` });
        offer.append("Another unsent draft: ", glimpse, " ", choice("Add it here", true), choice("Discard", false));
        return offer;
      }));
    }

    box.addEventListener("input", save);
    addEventListener("storage", (change) => {
      const replaced = change.key === key && change.newValue && !JSON.parse(change.newValue).text.startsWith(box.value);
      if (typed && replaced && form.isConnected) save();
    });
    form.addEventListener("htmx:configRequest", ({ detail }) => (sent = detail.parameters.text));
    form.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
      if (detail.xhr.status !== 200) return;
      // A new entry's box is emptied, apart from anything typed while the request was on its way.
      if (!seen && box.value.startsWith(sent)) box.value = box.value.slice(sent.length).trimStart();
      if (!seen) save();
      for (const { name, text } of drafts()) if (text === sent) localStorage.removeItem(name);
      offerOthers();
    });
    restore();
    offerOthers();
  }

  const FORMS = "form[data-draft]";
  document.querySelectorAll(FORMS).forEach(keepDrafts);
  // The writing page is drawn afresh by every move.
  document.addEventListener("stage:drawn", ({ target }) => target.matches(FORMS) && keepDrafts(target));
})();
