// Buttons that open a dialog, or ask before they act.

import { settle } from "./settling.js";

let confirmed = null;
let asking = null;

function ask(button) {
  const dialog = document.getElementById("confirm");
  document.getElementById("confirm-question").textContent = button.dataset.confirm;
  document.getElementById("confirm-yes").textContent = button.textContent;
  dialog.returnValue = "";
  dialog.onclose = () => {
    // A button that has been swapped out meanwhile was for a position that is gone.
    if (dialog.returnValue !== "yes" || !button.isConnected) return;
    confirmed = button;
    button.click();
    confirmed = null;
  };
  asking = button;
  settle(document.getElementById("confirm-yes"));
  dialog.showModal();
}

function isOutside(dialog, { clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.confirm && button !== confirmed) {
    event.preventDefault();
    ask(button);
  } else if (button?.dataset.opens) {
    document.getElementById(button.dataset.opens).showModal();
  } else if (event.target.matches("dialog") && isOutside(event.target, event)) {
    event.target.close();
  }
});

// A question that no longer holds is withdrawn.
document.addEventListener("socket:after", () => asking?.isConnected === false && document.getElementById("confirm").close());
