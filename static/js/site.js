// Makes slow, failed and refused requests visible. Nothing is swapped on a failure, so whatever was typed stays put.
const alerts = (() => {
  const region = document.getElementById("alert");
  const TROUBLE = {
    400: "The server could not accept that. It may be too long.",
    401: "Your login has expired, so that was not saved. Anything you typed is still here.",
    403: "That was refused, and nothing changed. Copy anything you typed, then reload the page.",
    404: "That is no longer there. It may have been deleted in another tab.",
    413: "That is too large to send.",
    429: "Too much at once. Wait a little and try again.",
    503: "The server cannot use its database. Its disk may be full. Anything you typed is still here.",
  };
  const SERVER_ERROR = "Something broke on the server. Anything you typed is still here; try again.";
  const LOST = "The connection was lost. Anything you typed is still here; try again.";
  const SLOW = "Still waiting for the server…";
  const HUNG = "The server did not answer. Anything you typed is still here. Try again: it will not count twice.";
  const PATIENCE = 2000;

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const clear = () => region.replaceChildren();

  function report(text, ...links) {
    const dismiss = element("button", { type: "button", textContent: "Dismiss", onclick: clear });
    region.replaceChildren(element("p", { textContent: text }), ...links, dismiss);
  }

  function failed(status, reply) {
    const login = { href: region.dataset.loginUrl, target: "_blank", textContent: "Log in in a new tab" };
    // A full account is told which of its limits is in the way.
    const text = status === 507 ? reply : TROUBLE[status];
    report(text ?? SERVER_ERROR, ...(status === 401 ? [element("a", login)] : []));
  }

  const unanswered = (timedOut) => report(timedOut ? HUNG : LOST);

  // Returns what to call when the wait is over.
  function wait() {
    const timer = setTimeout(() => report(SLOW), PATIENCE);
    return () => {
      clearTimeout(timer);
      if (region.firstChild?.textContent === SLOW) clear();
    };
  }

  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => failed(xhr.status, xhr.responseText));
  document.addEventListener("htmx:sendError", () => unanswered(false));
  document.addEventListener("htmx:timeout", () => unanswered(true));
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb === "post") xhr.addEventListener("loadend", wait());
  });
  document.addEventListener("htmx:beforeOnLoad", clear);

  function unfold(inner) {
    for (let fold = inner; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }
  // The browser cannot point at a field that is folded away, and would refuse the form in silence.
  document.addEventListener("invalid", ({ target }) => unfold(target), true);

  // The reason for a refusal may be a long way down a small screen.
  function showReason(reason) {
    if (!reason) return;
    unfold(reason);
    const { top, bottom } = reason.getBoundingClientRect();
    if (top < innerHeight * 0.1 || bottom > innerHeight * 0.85) reason.scrollIntoView({ block: "center" });
  }
  const REASONS = ".errorlist, .notice.error";
  addEventListener("pageshow", () => showReason(document.querySelector(REASONS)));
  const explain = (target, status) => [409, 422].includes(status) && showReason(target.querySelector(REASONS) ?? target);
  document.addEventListener("htmx:afterSettle", ({ target, detail }) => target.id === detail.target?.id && explain(target, detail.xhr?.status));
  // On the window, so that it comes after the play screen's own scrolling.
  addEventListener("stage:drawn", ({ target, detail }) => explain(target, detail.status));

  return { wait, failed, unanswered, clear };
})();
