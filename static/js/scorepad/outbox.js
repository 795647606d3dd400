// Deals that have yet to reach the server, in order. They outlive the page, and each names its number,
// so sending one twice is safe.

const RETRY_MS = 5000;
const PATIENCE_MS = 15_000;

const form = document.getElementById("entry");
const KEY = `thousand.scorepad.${document.getElementById("pad").dataset.about}`;

let entries = read();
let isSending = false;

function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

function keep(changed) {
  entries = changed;
  try {
    if (entries.length) localStorage.setItem(KEY, JSON.stringify(entries));
    else localStorage.removeItem(KEY);
  } catch {
    // With storage blocked, they last as long as the page.
  }
}

const announce = () => form.dispatchEvent(new CustomEvent("outbox:changed"));

/** Each has `values`, and a `refusal` if the server has turned it down. Those after it wait until it is mended. */
export const waiting = () => entries;

export function add(values) {
  const mended = entries[0]?.refusal && entries[0].values.deal === values.deal;
  keep(mended ? [{ values }, ...entries.slice(1)] : [...entries, { values }]);
  announce();
  flush();
}

export function dropRefused() {
  if (entries[0]?.refusal) keep(entries.slice(1));
  announce();
  flush();
}

function show(html) {
  for (const part of [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children]) {
    const old = document.getElementById(part.id);
    if (Number(part.dataset.version) > Number(old.dataset.version)) old.replaceWith(part);
  }
}

async function flush() {
  if (isSending || !entries.length || entries[0].refusal) return;
  isSending = true;
  const [entry] = entries;
  try {
    const reply = await fetch(form.getAttribute("action"), {
      method: "POST",
      body: new URLSearchParams(entry.values),
      headers: { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (!reply.ok && reply.status !== 422) throw new Error(reply.statusText);
    const text = await reply.text();
    if (reply.ok) show(text);
    keep([...(reply.ok ? [] : [{ values: entry.values, refusal: text }]), ...entries.slice(1)]);
  } catch {
    entry.hasFailed = true;
  }
  isSending = false;
  announce();
  if (entries[0] !== entry) flush();
}

addEventListener("online", flush);
setInterval(flush, RETRY_MS);
flush();
