// Adds this browser's random word to a form that takes a seat, once it has seen the table's commitment.

import { note, notes } from "./notes.js";

function drawWord() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function learnCommitment(button) {
  try {
    const record = await (await fetch(button.dataset.commitmentAt)).json();
    button.dataset.commitment = record.shuffle.commitment;
  } catch {
    button.dataset.commitment = "";
  }
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  const { word, seed_token: token } = form.elements;
  if (!word) return;
  // A button that joins a table carries that table's commitment, or says where to read it.
  if (button?.dataset.commitmentAt && !("commitment" in button.dataset)) {
    event.preventDefault();
    await learnCommitment(button);
    if (button.isConnected) form.requestSubmit(button);
    return;
  }
  word.value = drawWord();
  const table = button?.dataset.joins && document.querySelector("[data-table]");
  note({ commitment: button?.dataset.commitment ?? (table || token).dataset.commitment, word: word.value });
});

// A table's page: only the first sight of its commitment counts.
const { table, commitment } = document.querySelector("form[data-table]")?.dataset ?? {};
if (table && !notes().some((each) => each.table === table)) note({ table, commitment });
