// The table page. The server decides everything; these modules only present it.

import {} from "../copying.js";
import {} from "../dialogs.js";
import { showClock } from "./clock.js";
import { rememberFocus, restoreFocus } from "./keyboard.js";
import { moveCards, rememberCards } from "./motion.js";
import { showPicks } from "./picking.js";
import { soundNews } from "./sounds.js";

const game = document.getElementById("game");
const plainTitle = document.title;

function showTurn() {
  const isMine = "mine" in document.getElementById("turn").dataset;
  document.title = isMine ? `● ${game.dataset.yourTurn} · ${plainTitle}` : plainTitle;
  showClock();
  showPicks();
}

game.addEventListener("htmx:wsBeforeMessage", () => {
  rememberFocus();
  rememberCards();
});

game.addEventListener("htmx:wsAfterMessage", () => {
  showTurn();
  restoreFocus();
  moveCards();
  soundNews();
});

game.style.setProperty("--pace", game.dataset.pace);
showTurn();
moveCards();
