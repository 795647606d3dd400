// The table page. The server decides everything; these modules only present it.

import {} from "../copying.js";
import {} from "../dialogs.js";
import {} from "../failures.js";
import {} from "./ahead.js";
import { showClock } from "./clock.js";
import { rememberFocus, restoreFocus } from "./keyboard.js";
import {} from "./last-trick.js";
import { moveCards, rememberCards } from "./motion.js";
import {} from "./outbox.js";
import { showPicks } from "./picking.js";
import {} from "./premoves.js";
import {} from "./presence.js";
import {} from "./scoresheet.js";
import {} from "./skipping.js";
import { soundNews } from "./sounds.js";
import {} from "../wake-lock.js";

const game = document.getElementById("game");
const plainTitle = document.title;

function showTurn() {
  const isMine = "mine" in document.getElementById("turn").dataset;
  document.title = isMine ? `● ${game.dataset.yourTurn} · ${plainTitle}` : plainTitle;
  game.style.setProperty("--after-trick", `${document.getElementById("tempo").dataset.trick}s`);
  showClock();
  showPicks();
}

document.addEventListener("socket:before", () => {
  rememberFocus();
  rememberCards();
});

document.addEventListener("socket:after", () => {
  showTurn();
  restoreFocus();
  moveCards();
  soundNews();
});

game.style.setProperty("--pace", game.dataset.pace);
showTurn();
moveCards();
