// A card or a pass picked before the reader's turn. The server keeps it, marks it, and drops it.
import { send } from "../connection.js";

document.getElementById("moves").addEventListener("click", (event) => {
  const button = event.target.closest("[data-premove]");
  if (!button) return;
  const isPicked = button.getAttribute("aria-pressed") === "true";
  send({ premove: isPicked ? "" : button.dataset.premove, meaning: document.getElementById("turn").dataset.meaning });
});
