// A tapped card goes to the table at once, ahead of the server's answer, and comes back if it is refused.
import { boxOf, fly } from "./motion.js";

const form = document.getElementById("moves");
const ahead = document.getElementById("ahead");

const heldFor = (card) => document.getElementById(`held-${card}`);

form.addEventListener("outbox:sent", ({ detail: message }) => {
  const held = heldFor(message.move?.match(/^(?:play|quiet) (..)$/)?.[1]);
  if (!held || ahead.firstChild) return;
  const played = Object.assign(document.createElement("span"), { className: "played played--south" });
  played.dataset.card = held.dataset.card;
  played.append(held.querySelector(".card").cloneNode(true));
  ahead.append(played);
  ahead.parentElement.classList.add("centre--ahead");
  fly(played, boxOf(held));
  held.classList.add("held--gone");
});

form.addEventListener("outbox:cleared", () => {
  const played = ahead.firstChild;
  if (!played) return;
  const [held, from] = [heldFor(played.dataset.card), boxOf(played)];
  played.remove();
  ahead.parentElement.classList.remove("centre--ahead");
  held?.classList.remove("held--gone");
  if (held) fly(held, from);
});
