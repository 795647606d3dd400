// A card or a pass picked before the reader's turn. The server keeps it, marks it, and drops it.
import { send } from "../connection.js";

document.getElementById("moves").addEventListener("click", (event) => {
  const button = event.target.closest(".hand--ahead .held, #pass-ahead");
  if (!button) return;
  event.preventDefault();
  const isPicked = button.getAttribute("aria-pressed") === "true";
  send({ premove: isPicked ? "" : button.value, meaning: document.getElementById("turn").dataset.meaning });
});
