// The browser's half of applying each form once: it knows a second try from a second wish.
(() => {
  const TWITCH = 300;
  const newTicket = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const swallow = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  // Logging in again changes the CSRF token, so it comes from the cookie and not from a form drawn earlier.
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  document.addEventListener("formdata", ({ formData: fields }) => {
    const token = fields.has("csrfmiddlewaretoken") && csrfToken();
    if (token) fields.set("csrfmiddlewaretoken", token);
  });

  // A request keeps its ticket until it is answered, even across a reload. After that the same words are new.
  const slots = new WeakMap();
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const { formData: fields, headers, path, elt } = detail;
    if (csrfToken()) {
      headers["X-CSRFToken"] = csrfToken();
      fields.delete("csrfmiddlewaretoken");
    }
    if (!fields.has("ticket")) return;
    fields.delete("ticket");
    const said = JSON.stringify([path, ...fields]);
    const slot = `scrawl-ticket/${[...said].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) | 0, 0)}`;
    sessionStorage[slot] ??= newTicket();
    fields.set("ticket", sessionStorage[slot]);
    slots.set(elt, slot);
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt } }) => {
    if (xhr.status < 400 || [409, 422].includes(xhr.status)) sessionStorage.removeItem(slots.get(elt));
  });

  // Going back to a page to use its form again is a new wish, though the page is the old one.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
    for (const field of document.querySelectorAll('[name="ticket"]')) field.value = newTicket();
  });

  // A quick server answers between the two clicks of a double click, and the second lands on whatever is there now.
  document.addEventListener("click", (event) => {
    const sends = event.target.closest("[data-move]") || event.target.closest("button")?.form?.method === "post";
    if (sends && event.detail === 2) swallow(event);
  }, true);
  document.addEventListener("keydown", (event) => {
    const newLine = event.target.matches("textarea") && !event.ctrlKey && !event.metaKey;
    if (event.repeat && event.key === "Enter" && !newLine) swallow(event);
  }, true);

  // Nor is an untouched form sent again while it waits, or on the heels of its answer.
  const sent = new WeakMap();
  document.addEventListener("input", ({ target }) => sent.delete(target.form));
  document.addEventListener("submit", (event) => {
    const { target: form, submitter, timeStamp } = event;
    // Looking something up changes nothing, and a script may have filled the form in.
    if (form.method === "get") return;
    const last = sent.get(form);
    const waiting = form.classList.contains("htmx-request");
    if (last?.submitter === submitter && (waiting || timeStamp - last.timeStamp < TWITCH)) return swallow(event);
    // A move's answer is a new screen, even if the button on it is the old one.
    if (!form.matches("[data-moves]")) sent.set(form, { submitter, timeStamp });
  }, true);
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || sent.delete(detail.elt));
})();
