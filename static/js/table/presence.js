// Opening the table says "I am here", once it is in sight. A socket that merely reconnects says nothing.
import { send } from "../connection.js";

let hasSaidSo = !("absent" in document.getElementById("game").dataset);

function sayHere() {
  hasSaidSo ||= !document.hidden && send({ action: "back" });
}

for (const event of ["socket:ready", "visibilitychange"]) document.addEventListener(event, sayHere);
