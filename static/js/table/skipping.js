// For a person who has the table to themselves, a tap or the space bar skips the current pause.
import { send } from "../connection.js";
import { prefers } from "./preferences.js";

const CONTROLS = "a, button, input, label, #chat, #hint-place";

let skipped = null;

function skip() {
  const turn = document.getElementById("turn");
  if (!("skips" in turn.dataset) || skipped === turn.value) return;
  const summary = document.getElementById("summary");
  // A summary is never skipped unseen: the first tap ends the look at the last trick, and a second follows too soon.
  if (summary?.getAnimations().length) summary.getAnimations().forEach((animation) => animation.finish());
  else if (!summary?.querySelector("[aria-disabled]") && send({ action: "continue", seq: turn.value })) skipped = turn.value;
}

document.getElementById("game").addEventListener("click", ({ target }) => {
  // Whoever taps twice to play must have the time to take a premove back.
  const isPremove = target.closest(":is(.hand--ahead .held, #pass-ahead):not([aria-pressed=true])") && !prefers("tap-twice");
  if (isPremove || !target.closest(CONTROLS)) skip();
});
document.addEventListener("keydown", (event) => {
  if (event.key === " " && event.target === document.body) skip();
});
document.addEventListener("socket:ready", () => (skipped = null));
