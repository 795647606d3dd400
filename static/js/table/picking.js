// Cards that are picked but not yet sent: the give, and a card that waits for its second tap.

import { prefers } from "./preferences.js";

let gifts = [];

const slots = () => [...document.querySelectorAll(".gift")];

export function showPicks() {
  document.querySelector(".hand:not(.hand--playing) .held--picked")?.classList.remove("held--picked");
  const held = (card) => document.querySelector(`.hand--giving [data-card="${card}"]`);
  gifts = slots().map((_, index) => (held(gifts[index]) ? gifts[index] : null));
  slots().forEach((slot, index) => {
    const face = held(gifts[index])?.querySelector(".card").cloneNode(true);
    slot.querySelector(".gift__card").replaceChildren(face ?? "");
    slot.disabled = !face;
    slot.classList.toggle("gift--next", index === gifts.indexOf(null));
  });
  for (const card of document.querySelectorAll(".hand--giving .held")) {
    card.setAttribute("aria-pressed", gifts.includes(card.dataset.card));
  }
  const give = document.getElementById("give");
  if (give) {
    give.disabled = gifts.includes(null);
    give.value = `give ${gifts.join(" ")}`;
  }
}

function toggleGift(card) {
  if (gifts.includes(card)) gifts[gifts.indexOf(card)] = null;
  else gifts[gifts.includes(null) ? gifts.indexOf(null) : gifts.length - 1] = card;
  showPicks();
}

function pickToPlay(card, event) {
  if (prefers("tap-twice") && !card.matches(".held--picked")) event.preventDefault();
  document.querySelector(".held--picked")?.classList.remove("held--picked");
  card.classList.add("held--picked");
}

document.getElementById("moves").addEventListener("click", (event) => {
  const button = event.target.closest("button:enabled");
  if (button?.matches(".hand--giving .held")) toggleGift(button.dataset.card);
  else if (button?.matches(".gift")) toggleGift(gifts[slots().indexOf(button)]);
  else if (button?.matches(".hand--playing .held")) pickToPlay(button, event);
});
