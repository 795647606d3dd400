// Marks the hinted move for as long as the table stays at the position that the hint was for.

import { markMove, revealMark } from "./marking.js";

const button = document.getElementById("ask-hint");

let shownAt = null;

const currentSeq = () => document.getElementById("turn").value;

function showHint() {
  if (shownAt !== currentSeq()) document.getElementById("hint-place").replaceChildren();
  markMove(document.getElementById("hint")?.dataset.move);
  button.disabled = !("mine" in document.getElementById("turn").dataset);
  button.hidden = Number(document.getElementById("contract").dataset.deal) > Number(button.dataset.lastDeal);
}

document.getElementById("hints").addEventListener("htmx:beforeRequest", () => (shownAt = currentSeq()));
document.getElementById("hints").addEventListener("htmx:afterSwap", () => {
  const { seq, move } = document.getElementById("hint").dataset;
  shownAt = seq ?? currentSeq();
  // The game is unrated now, so there is nothing more to ask, and no last deal for hints.
  if (move) {
    delete button.dataset.confirm;
    delete button.dataset.lastDeal;
  }
  showHint();
  revealMark();
});

document.addEventListener("socket:after", showHint);
showHint();
