// Opening the table says "I am here", once it is in sight. A socket that merely reconnects says nothing.
// A game with no clock is also told when the page is hidden, and waits until one is in sight again.
import { send } from "../connection.js";

let hasSaidSo = !("absent" in document.getElementById("game").dataset);

const tempo = () => document.getElementById("tempo").dataset;

function sayHere() {
  if (document.hidden) return;
  if (!hasSaidSo || "held" in tempo()) hasSaidSo = send({ action: "back" }) || hasSaidSo;
}

function sayHidden() {
  if (document.hidden && "holds" in tempo() && !("held" in tempo())) send({ action: "hide" });
}

for (const event of ["socket:ready", "visibilitychange"]) {
  document.addEventListener(event, sayHere);
  document.addEventListener(event, sayHidden);
}
// Another of the reader's tabs may have been hidden.
document.addEventListener("socket:after", ({ detail: ids }) => ids.includes("tempo") && sayHere());
// It comes before the socket is closed, and before `visibilitychange`.
addEventListener("pagehide", () => "holds" in tempo() && send({ action: "hide" }), { capture: true });
