// The replay's keys, its address, and the mark on the current deal.

const replay = document.querySelector(".replay");
const scores = document.getElementById("scores");

// A step that is asked for while another loads waits for the new board, so that no tap is lost.
const waiting = [];
let loading = 0;
let addressTimer;

function showPosition() {
  const { deal, query } = document.getElementById("board").dataset;
  for (const link of scores.querySelectorAll("[data-deal]")) link.ariaCurrent = link.dataset.deal === deal || null;
  scores.querySelector(".deals [aria-current]")?.scrollIntoView({ block: "nearest" });
  document.getElementById("to-review").search = `seat=${new URLSearchParams(query).get("seat")}`;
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
    if (scores.matches(":popover-open")) scores.hidePopover();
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
  if (event.altKey || event.ctrlKey || event.metaKey || scores.matches(":popover-open")) return;
  // By the key's place, so that H and S work in a Russian layout too.
  const control = replay.querySelector(`[aria-keyshortcuts="${event.code.replace("Key", "")}"]`);
  if (!control) return;
  event.preventDefault();
  if (!(event.repeat && loading)) control.click();
});

scores.addEventListener("toggle", showPosition);
showPosition();
