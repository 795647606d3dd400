// Countdowns, announcements, and what a page must keep when a push replaces part of it.
import {} from "./connection.js";
import {} from "./settling.js";

const DISMISSED = "dismissed-announcement";
const READING_MS = 12_000;
const TICK_MS = 500;

const all = (selector) => document.querySelectorAll(selector);
const deadlines = new WeakMap();
const scrolls = new Map();
const timesInSight = new Map();
let focused = null;

function countDown() {
  for (const timer of all("[data-seconds-left]")) {
    // Counted from the server's figure, so that a device with a wrong clock shows the same.
    if (!deadlines.has(timer)) deadlines.set(timer, Date.now() + 1000 * timer.dataset.secondsLeft);
    const left = Math.max(0, Math.round((deadlines.get(timer) - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

function hideDismissed() {
  for (const word of all("[data-announcement]")) {
    word.hidden = sessionStorage.getItem(`${DISMISSED}-${word.dataset.announcement}`) !== null;
  }
}

function dismiss(word) {
  sessionStorage.setItem(`${DISMISSED}-${word.dataset.announcement}`, "yes");
  hideDismissed();
}

/** At a table an announcement covers the contract and the trump, so it stays only long enough to be read. */
function clearTable() {
  const word = document.querySelector(".has-board [data-announcement]:not([hidden], :focus-within)");
  if (!word || document.hidden) return;
  const inSight = (timesInSight.get(word.dataset.announcement) ?? 0) + TICK_MS;
  timesInSight.set(word.dataset.announcement, inSight);
  if (inSight >= READING_MS) dismiss(word);
}

function takeOwnZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  for (const select of all("[data-takes-own-zone]")) {
    if ([...select.options].some(({ value }) => value === timeZone)) select.value = timeZone;
  }
}

function refresh() {
  countDown();
  hideDismissed();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-dismisses]")) dismiss(target.closest("[data-announcement]"));
});
document.addEventListener("socket:before", () => {
  focused = document.activeElement.closest(":is(#tournament, #tournament-banner) :focus");
  for (const frame of all("[data-keeps-scroll]")) scrolls.set(frame.id, frame.scrollLeft);
});
document.addEventListener("socket:after", ({ detail: ids }) => {
  // Nothing will keep it true any more, and its reader may have logged out.
  if (ids.includes("farewell")) document.getElementById("tournament-banner")?.remove();
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  for (const frame of all("[data-keeps-scroll]")) frame.scrollLeft = scrolls.get(frame.id) ?? 0;
  refresh();
});
takeOwnZone();
refresh();
setInterval(countDown, TICK_MS);
setInterval(clearTable, TICK_MS);
