// The wait for a quick match: it answers the server's question, and goes to the table.
import { disconnect, send } from "./connection.js";
import {} from "./failures.js";
import {} from "./settling.js";

const sayHere = () => send({ action: "here" });

document.addEventListener("socket:ready", sayHere);
document.addEventListener("socket:after", ({ detail: ids }) => {
  const table = document.getElementById("to-table");
  if (table) {
    disconnect();
    // Back from the table must not come here, and join the queue again.
    location.replace(table.href);
  } else if (ids.includes("question")) sayHere();
});
