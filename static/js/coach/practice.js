// A board with no table behind it moves, picks and listens to keys as the table does.

import {} from "../dialogs.js";
import { rememberFocus, restoreFocus } from "../table/keyboard.js";
import { moveCards, rememberCards } from "../table/motion.js";
import { showPicks } from "../table/picking.js";
import {} from "../wake-lock.js";
import { markMove, revealMark } from "./marking.js";

const game = document.getElementById("game");
const board = document.getElementById("board");

function showFailure(hasFailed) {
  document.getElementById("offline").hidden = !hasFailed;
  // Opponents move by themselves, so their button is needed only when that did not work.
  game.classList.toggle("practice--automatic", !hasFailed);
}

function showStep() {
  showFailure(false);
  showPicks();
  markMove(document.getElementById("trail").dataset.advised);
  revealMark();
}

board.addEventListener("htmx:beforeSwap", () => {
  rememberFocus();
  rememberCards();
});

board.addEventListener("htmx:afterSwap", () => {
  const { query } = document.getElementById("trail").dataset;
  history.replaceState(null, "", query);
  document.querySelector("#menu [name=next]").value = location.pathname + query;
  showStep();
  restoreFocus();
  if (!document.getElementById("objection")) moveCards();
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) game.addEventListener(failure, () => showFailure(true));

game.style.setProperty("--pace", game.dataset.pace);
showStep();
moveCards();
