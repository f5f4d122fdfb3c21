// Sends the play screen's moves. htmx would take a slow phone about 5 ms longer over each.
// A move carries its page's revision, so the form's own ticket is enough to tell a second try from a second wish.
(() => {
  // The server leaves out whatever is on the page already.
  const shown = () => Array.from(document.querySelectorAll("[data-digest]"), (part) => part.dataset.digest).join(" ");

  async function ask(form, button) {
    const reply = await fetch(form.getAttribute("action"), {
      method: "POST",
      body: new URLSearchParams(new FormData(form, button)),
      headers: { "HX-Request": "true", "X-Shown": shown() },
      signal: AbortSignal.timeout(htmx.config.timeout),
    });
    return { status: reply.status, text: await reply.text() };
  }

  let busy = false;
  document.addEventListener("submit", async (event) => {
    if (!event.target.matches("[data-moves]")) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    const asking = ask(event.target, event.submitter);
    const answered = alerts.wait();
    const reply = await asking.catch((error) => alerts.unanswered(error.name === "TimeoutError"));
    busy = false;
    answered();
    if (!reply) return;
    if (![200, 409, 422].includes(reply.status)) return alerts.failed(reply.status, reply.text);
    alerts.clear();
    drawScreen(reply.text, reply.status);
  });

  // The writing page goes by htmx, like every other form that is typed in.
  document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-Shown"] = shown()));
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target?.id !== "stage" || !detail.shouldSwap) return;
    detail.shouldSwap = false;
    drawScreen(detail.serverResponse, detail.xhr.status);
  });
})();
