// Counts down the time for the move and then the bank, on the plate and over whatever covers it; and a kept seat's time.
import { serverTime } from "../connection.js";

const FULL_RING_SECONDS = 30;
const LONGEST_LIVE_MOVE = 601;

const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const inUnits = (amount, unit) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" }).format(Math.round(amount));

function timeForMove(seconds) {
  if (seconds > 86_400) return inUnits(seconds / 86_400, "day");
  if (seconds > 3600) return inUnits(seconds / 3600, "hour");
  return seconds > LONGEST_LIVE_MOVE ? inUnits(seconds / 60, "minute") : Math.ceil(seconds);
}

export function showClock() {
  const turn = document.getElementById("turn").dataset;
  const forMove = turn.ends - serverTime();
  const inBank = forMove <= 0;
  const left = Math.max(0, inBank ? forMove + Number(turn.bank) : forMove);
  const text = inBank ? minutesAndSeconds(Math.ceil(left)) : timeForMove(left);

  const clock = turn.ends && document.querySelector("[data-turn] .clock");
  for (const each of document.querySelectorAll(".clock")) each.hidden = each !== clock;
  if (clock) {
    clock.textContent = text;
    clock.classList.toggle("clock--bank", inBank);
    clock.classList.toggle("clock--slow", forMove > LONGEST_LIVE_MOVE);
    clock.style.setProperty("--left", Math.min(1, left / (inBank ? Number(turn.bank) || 1 : FULL_RING_SECONDS)));
  }
  for (const reminder of document.querySelectorAll("[data-reminds=turn]")) {
    reminder.hidden = !(turn.ends && "mine" in turn);
    if (!reminder.hidden) reminder.querySelector("b").textContent = text;
  }

  const kept = document.querySelector("[data-kept-until]");
  for (const reminder of document.querySelectorAll("[data-reminds=away]")) reminder.hidden = !kept;
  if (!kept) return;
  const seconds = Math.max(0, Math.ceil(kept.dataset.keptUntil - serverTime()));
  for (const each of [kept, ...document.querySelectorAll("[data-reminds=away] b")]) each.textContent = minutesAndSeconds(seconds);
}

setInterval(showClock, 250);
