// Counts down the time for the move, and then the bank.

import { serverTime } from "../connection.js";

const FULL_RING_SECONDS = 30;

export function showClock() {
  const clock = document.querySelector(".clock");
  const { ends, bank } = document.getElementById("turn").dataset;
  if (!clock) return;
  clock.hidden = !ends;
  if (!ends) return;
  const forMove = ends - serverTime();
  const inBank = forMove <= 0;
  const left = Math.max(0, inBank ? forMove + Number(bank) : forMove);
  const seconds = Math.ceil(left);
  clock.textContent = inBank ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : seconds;
  clock.classList.toggle("clock--bank", inBank);
  clock.style.setProperty("--left", Math.min(1, left / (inBank ? Number(bank) || 1 : FULL_RING_SECONDS)));
}

setInterval(showClock, 250);
