// Deals that have yet to reach the server, in order. They outlive the page, and each names its number,
// so sending one twice is safe.
import { currentToken } from "../forms.js";

const RETRY_MS = 5000;
const PATIENCE_MS = 15_000;

const form = document.getElementById("entry");
const KEY = `thousand.scorepad.${document.getElementById("pad").dataset.about}`;

// The page's own copy, which is all there is when storage is blocked or full.
let entries = [];
let hasStorage = true;
let isSending = false;
let hasFailed = false;

/**
 * Each has `id`, `values`, and a `refusal` if the server has turned it down. Those after it wait until it is mended.
 * They are read anew each time, since another tab may have added to them.
 */
export function waiting() {
  try {
    if (hasStorage) entries = JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    hasStorage = false;
  }
  return entries;
}

function keep(changed) {
  entries = changed;
  try {
    if (entries.length) localStorage.setItem(KEY, JSON.stringify(entries));
    else localStorage.removeItem(KEY);
  } catch {
    hasStorage = false;
  }
}

const announce = () => form.dispatchEvent(new CustomEvent("outbox:changed"));
const isRefused = (entry, deal) => entry?.refusal && entry.values.deal === deal;

export const isHeldUp = () => hasFailed && waiting().length > 0;

export function add(values) {
  const [entry, queue] = [{ id: Math.random(), values }, waiting()];
  if (isRefused(queue[0], values.deal)) keep([entry, ...queue.slice(1)]);
  // A correction overtakes a refused deal, which may have been refused for want of it.
  else if (queue[0]?.refusal && values.replaces) keep([entry, ...queue]);
  else keep([...queue, entry]);
  announce();
  flush();
}

export function dropRefused(deal) {
  const [first, ...rest] = waiting();
  if (isRefused(first, deal)) keep(rest);
  announce();
  flush();
}

function show(html) {
  for (const part of [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children]) {
    const old = document.getElementById(part.id);
    if (Number(part.dataset.version) > Number(old.dataset.version)) old.replaceWith(part);
  }
}

/** Gives the reason if the deal is refused, and throws if it is worth sending again. */
async function send(values) {
  const reply = await fetch(form.getAttribute("action"), {
    method: "POST",
    body: new URLSearchParams(values),
    headers: { "X-CSRFToken": currentToken() },
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  });
  if (reply.status === 422) return reply.text();
  if ([403, 404].includes(reply.status)) return form.dataset.shutOut;
  if (!reply.ok) throw new Error(reply.statusText);
  show(await reply.text());
  return "";
}

async function flush() {
  const [entry] = waiting();
  if (isSending || !entry || entry.refusal) return;
  isSending = true;
  try {
    const refusal = await send(entry.values);
    const settled = refusal ? [{ ...entry, refusal }] : [];
    keep(waiting().flatMap((each) => (each.id === entry.id ? settled : [each])));
    hasFailed = false;
  } catch {
    hasFailed = true;
  }
  isSending = false;
  announce();
  if (!hasFailed) flush();
}

addEventListener("storage", ({ key }) => key === KEY && announce());
addEventListener("online", flush);
setInterval(flush, RETRY_MS);
flush();
