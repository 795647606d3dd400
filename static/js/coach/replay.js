// The replay's keys, its address, and the mark on the current deal.

import {} from "../copying.js";
import { isOpen, toggle } from "../popups.js";

const replay = document.querySelector(".replay");
const scores = document.getElementById("scores");

// A step that is asked for while another loads waits for the new board, so that no tap is lost.
const waiting = [];
let loading = 0;
let addressTimer;

function showPosition() {
  const { deal, query } = document.getElementById("board").dataset;
  for (const link of scores.querySelectorAll("[data-deal]")) {
    if (link.dataset.deal === deal) link.setAttribute("aria-current", true);
    else link.removeAttribute("aria-current");
  }
  scores.querySelector(".deals [aria-current]")?.scrollIntoView({ block: "nearest" });
  const review = document.getElementById("to-review");
  if (review) review.search = `seat=${new URLSearchParams(query).get("seat")}`;
  // Safari refuses to change the address as often as a held key repeats.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", query), 100);
}

function takeWaitingStep() {
  while (!loading && waiting.length) document.getElementById(waiting.shift()).click();
}

replay.addEventListener("htmx:confirm", (event) => {
  if (event.target.closest("#scores")) {
    waiting.length = 0;
    toggle(scores, false);
  } else if (loading) {
    event.preventDefault();
    waiting.push(event.target.id);
  }
});

replay.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  loading++;
  xhr.addEventListener("loadend", () => {
    loading--;
    const hasFailed = !loading && xhr.status !== 200;
    document.getElementById("offline").hidden = !hasFailed;
    if (hasFailed) waiting.length = 0;
    showPosition();
    takeWaitingStep();
  });
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || isOpen(scores)) return;
  // By the key's place, so that H and S work in a Russian layout too.
  const control = replay.querySelector(`[aria-keyshortcuts="${event.code.replace("Key", "")}"]`);
  if (!control) return;
  event.preventDefault();
  if (!(event.repeat && loading)) control.click();
});

scores.addEventListener("open", showPosition);
showPosition();
