// What the reader has asked for, from the tap until the server has answered. Each form has one such message at most.
// While it is on its way the form takes no other; while offline, the latest one takes its place.
import { send } from "../connection.js";
import { forgetPlaces } from "../settling.js";

const outbox = new Map();

const currentSeq = () => document.getElementById("turn").value;
const drawKey = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16)).join("");

/** A move is answered by the next position, and a line of chat by itself. */
function isAnswered({ message }) {
  if (!("seq" in message)) return Boolean(document.querySelector(`#chat-log [data-key="${message.key}"]`));
  return message.seq !== currentSeq() || ("action" in message && !document.querySelector(`[value="${message.action}"]`));
}

function forget(form) {
  outbox.delete(form);
  form.removeAttribute("aria-busy");
  form.querySelector(".held--picked")?.classList.remove("held--picked");
  form.dispatchEvent(new CustomEvent("outbox:cleared"));
}

function post(form, entry) {
  if (!send(entry.message)) return;
  entry.sent++;
  form.setAttribute("aria-busy", true);
  form.dispatchEvent(new CustomEvent("outbox:sent", { detail: entry.message }));
}

document.addEventListener(
  "click",
  (event) => {
    const form = event.target.closest("button:enabled")?.form;
    if (!outbox.has(form)) return;
    if (outbox.get(form).sent) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else forget(form);
  },
  { capture: true },
);

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches("[data-sends]")) return;
  event.preventDefault();
  if (outbox.get(form)?.sent) return;
  const message = Object.fromEntries(new FormData(form));
  if (button?.name) message[button.name] = button.value;
  button?.closest("#menu")?.close();
  if ("seq" in message) forgetPlaces();
  else message.key = drawKey();
  outbox.set(form, { message, sent: 0 });
  post(form, outbox.get(form));
});

document.addEventListener("socket:after", ({ detail: ids }) => {
  for (const [form, entry] of outbox) {
    if (isAnswered(entry)) form.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: entry.message }));
    else if (!ids.includes("notice")) continue;
    forget(form);
  }
});

// Sending again is safe: a move names its position and a line has its key. Twice is enough for any one message.
document.addEventListener("socket:ready", () => {
  for (const [form, entry] of outbox) {
    if (entry.sent > 1) forget(form);
    else post(form, entry);
  }
});
