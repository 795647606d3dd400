// Answers the ready check before the first deal, but only while the page is in sight.
import { send } from "../connection.js";

let answered = null;

function answer() {
  const { call } = document.getElementById("gathering")?.dataset ?? {};
  if (call && call !== answered && !document.hidden && send({ action: "ready" })) answered = call;
}

document.addEventListener("socket:ready", () => {
  answered = null;
  answer();
});
for (const event of ["socket:after", "visibilitychange"]) document.addEventListener(event, answer);

// The reader has tapped an invitation's push. If it no longer stands, they choose for themselves.
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data === "accept" && document.getElementById("decline")) document.getElementById("sit").click();
});

// Enter would press the form's first button, which need not be this one.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "sit-nickname") return;
  event.preventDefault();
  document.getElementById("sit")?.click();
});

document.addEventListener("socket:after", () => {
  if (!document.getElementById("waiting")) for (const id of ["invite", "qr"]) document.getElementById(id)?.close();
});
