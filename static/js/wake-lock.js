// Keeps the screen awake while a game is played. A phone that was put down may sleep after a while.

const IDLE_MS = 5 * 60_000;

let lock = null;
let idleTimer;

async function release() {
  const held = lock;
  lock = null;
  (await held)?.release();
}

async function request() {
  try {
    const sentinel = await navigator.wakeLock.request("screen");
    // The browser lets go by itself when the tab is hidden.
    sentinel.onrelease = () => (lock = null);
    return sentinel;
  } catch {
    // Refused, to save the battery or for want of a gesture. The next move or tap asks again.
    return (lock = null);
  }
}

function keepAwake() {
  clearTimeout(idleTimer);
  if (document.hidden || document.getElementById("result")) return release();
  lock ??= request();
  idleTimer = setTimeout(release, IDLE_MS);
}

if (navigator.wakeLock) {
  for (const event of ["socket:after", "visibilitychange", "click", "keydown"]) document.addEventListener(event, keepAwake);
  keepAwake();
}
