// New chat lines: a bubble at the speaker's plate, a dot on the button, and an emptied input.

import { isOpen } from "../popups.js";
import { prefers } from "./preferences.js";

const BUBBLE_MS = 4500;

const chat = document.getElementById("chat");
const log = document.getElementById("chat-log");
const button = document.getElementById("open-chat");
const input = document.getElementById("say");


function showBubble(line) {
  const plate = document.querySelector(`.plate[data-seat="${line.dataset.seat}"]`);
  if (!plate) return;
  const box = plate.querySelector(".plate__body").getBoundingClientRect();
  const id = `bubble-${line.dataset.seat}`;
  document.getElementById(id)?.remove();
  const bubble = Object.assign(document.createElement("p"), { id, className: "bubble" });
  const speaker = Object.assign(line.querySelector("b").cloneNode(true), { className: "visually-hidden" });
  bubble.append(speaker, line.querySelector("bdi").cloneNode(true));
  Object.assign(bubble.style, { left: `${box.left}px`, maxWidth: `${box.width}px` });
  if (plate.matches(".plate--south")) bubble.style.bottom = `${innerHeight - box.top + 6}px`;
  else bubble.style.top = `${box.bottom + 6}px`;
  document.getElementById("bubbles").append(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}

function notice(line) {
  const isOwn = "own" in line.dataset;
  delete line.dataset.news;
  if (!isOwn && prefers("mute")) return;
  showBubble(line);
  button.classList.toggle("tools__button--unread", !isOwn && !isOpen(chat));
}

/** Lines from two of the server's processes may cross on the way. */
function putInOrder() {
  const lines = [...log.children];
  const sorted = [...lines].sort((one, other) => one.dataset.line - other.dataset.line);
  if (sorted.some((line, index) => line !== lines[index])) log.append(...sorted);
}

new MutationObserver(() => {
  putInOrder();
  log.querySelectorAll("[data-news]").forEach(notice);
  log.scrollTop = log.scrollHeight;
}).observe(log, { childList: true });

// What was typed stays until the server has taken it.
chat.addEventListener("answered", ({ detail }) => {
  if (input.value === detail.say) input.value = "";
});
chat.addEventListener("open", () => {
  button.classList.remove("tools__button--unread");
  log.scrollTop = log.scrollHeight;
});
