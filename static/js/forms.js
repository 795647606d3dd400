// Sends a form once, shows that it is on its way, and keeps an old page's CSRF token current.
// The server holds to "once" without this script: see accounts/submissions.

// Not every browser tells of Stop. The key stays either way, so a later press still cannot act twice.
const PATIENCE_MS = 10_000;

let flight = null;

export const currentToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
// Not `form.elements` or `form.method`, which a field of that name would hide.
const fieldOf = (form, name) => form.querySelector(`input[name="${name}"]`);
const isPosted = (form) => form.getAttribute("method")?.toLowerCase() === "post" && fieldOf(form, "form_key");

function takeOff(button) {
  button?.setAttribute("aria-busy", "true");
  flight = { button, timer: setTimeout(land, PATIENCE_MS) };
}

function land() {
  flight?.button?.removeAttribute("aria-busy");
  clearTimeout(flight?.timer);
  flight = null;
}

// Whatever is sent from now on is a new intention.
function startAfresh() {
  land();
  for (const key of document.querySelectorAll("input[name=form_key]")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    key.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
}

// Before every other listener. One flight for the page, since a live page may redraw a form between two taps.
addEventListener("submit", (event) => {
  if (!flight || !isPosted(event.target)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, { capture: true });

// After every other listener, any of which may hold the form back and send it later.
addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  if (defaultPrevented || !isPosted(form)) return;
  const token = fieldOf(form, "csrfmiddlewaretoken");
  token.value = currentToken() ?? token.value;
  takeOff(submitter);
});

window.navigation?.addEventListener("navigate", ({ formData, signal }) => {
  const begun = flight;
  if (formData && begun) signal.addEventListener("abort", () => flight === begun && land());
});

addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") startAfresh();

document.addEventListener("htmx:configRequest", ({ detail: { headers, parameters } }) => {
  const token = currentToken();
  if (!token) return;
  headers["X-CSRFToken"] = token;
  // Django prefers an enclosing form's token to the header.
  if (parameters.csrfmiddlewaretoken) parameters.csrfmiddlewaretoken = token;
});
