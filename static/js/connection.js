// The page's one socket. It asks for the topics that the page's [data-topic] elements name, swaps in what
// the server pushes, and replaces itself when a heartbeat finds it dead.
// Events on the document: socket:ready once the page is level with the server; socket:before and socket:after a push.
// The server beats to a live page after 4 or 5 quiet seconds, so the page asks only when that is late, and for presence.
const QUIET_MS = 5500;
const PRESENCE_MS = 25_000;
const HIDDEN_MS = 60_000;
const PATIENCE_MS = 4000;
const PROBE_MS = 1000;
const LONGEST_WAIT_MS = 15_000;

let socket = null;
let address = null; // null while there is nothing to listen to, and once the server has said farewell
let isReady = false;
let failures = 0;
let heardAt = 0;
let askedAt = null;
let pingedAt = 0;
let clockOffset = 0;
let attempt = 0;

/** The server's time in seconds, whatever this device's clock says. */
export const serverTime = () => Date.now() / 1000 + clockOffset;

/** False if it could not be sent. Nothing is queued here: whoever sends knows what is still wanted. */
export function send(message) {
  if (!isReady || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

/** For a page that is on its way elsewhere. */
export function disconnect() {
  address = null;
  drop();
}

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`socket:${name}`, { detail }));
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

const isLive = () => Boolean(document.querySelector("[data-topic]:not([data-quiet])"));

/** Only a live page has connection.html, and a [data-quiet] topic is not worth an alarm. */
function showOffline(isOffline) {
  const notice = document.querySelector(".connection #offline");
  if (notice) notice.hidden = !(isOffline && isLive());
}

function setClock(pong) {
  if (pong) clockOffset = Number(pong.dataset.now) - Date.now() / 1000;
}

function ping() {
  askedAt = pingedAt = performance.now();
  socket.send(JSON.stringify({ action: "ping", visible: !document.hidden, live: isLive() }));
}

// What a pushed part does to the page's element with its id, by its data-swap: see core/realtime/edits.py.
function mark(old, part, change) {
  const marks = [...part.attributes].filter(({ name }) => !["id", "data-swap", "data-children"].includes(name));
  for (const each of "children" in part.dataset ? old.children : [old]) marks.forEach(({ name, value }) => each[change](name, value));
}
const EDITS = {
  append: (old, part) => old.append(...part.children),
  fill: (old, part) => old.replaceChildren(...part.children),
  take: (old, part) => old.replaceChildren(...document.getElementById(part.dataset.from).children),
  remove: (old) => old.remove(),
  set: (old, part) => mark(old, part, "setAttribute"),
  unset: (old, part) => mark(old, part, "removeAttribute"),
};

function swapIn(part) {
  const old = document.getElementById(part.id);
  if (!old || (part.dataset.version && part.dataset.version === old.dataset.version)) return;
  const hasContent = part.children.length || !part.dataset.swap;
  if (part.dataset.swap) EDITS[part.dataset.swap](old, part);
  else old.replaceWith(part);
  if (hasContent) htmx.process(part.isConnected ? part : old);
}

function receive({ data }) {
  [heardAt, askedAt] = [performance.now(), null];
  const parts = [...Object.assign(document.createElement("template"), { innerHTML: data }).content.children];
  const ids = parts.map((part) => part.id);
  if (ids[0] === "pong") {
    setClock(parts[0]);
    if (isReady) return;
    // The server answers a ping only after it has caught the page up.
    [isReady, failures] = [true, 0];
    showOffline(false);
    announce("ready");
    return;
  }
  const wanted = topics();
  announce("before", ids);
  parts.forEach(swapIn);
  if (ids.includes("farewell")) {
    disconnect();
    showOffline(false);
  } else if (topics() !== wanted) listen();
  announce("after", ids);
}

function drop() {
  attempt++;
  isReady = false;
  if (!socket) return;
  // A browser may take a minute to close a dead socket, so nothing waits for that.
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function connect() {
  drop();
  askedAt = performance.now();
  socket = new WebSocket(address.replace(/^http/, "ws"));
  Object.assign(socket, { onopen: ping, onmessage: receive, onclose: reconnect });
}

async function isServerBack() {
  try {
    return (await fetch("/ws/", { method: "HEAD", signal: AbortSignal.timeout(2 * PROBE_MS) })).ok;
  } catch {
    return false;
  }
}

/** Browsers hold a socket back for longer after each one that fails, so none is tried until HTTP answers. */
async function reconnect() {
  drop();
  showOffline(true);
  const mine = attempt;
  await sleep(Math.min(failures++ * 250, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2));
  while (mine === attempt && !(await isServerBack())) {
    failures = 0;
    await sleep(PROBE_MS);
  }
  if (mine === attempt) connect();
}

function beat() {
  if (!socket) return;
  const now = performance.now();
  const isOwed = now - pingedAt > (document.hidden ? HIDDEN_MS : PRESENCE_MS);
  if (askedAt !== null && now - askedAt > PATIENCE_MS) reconnect();
  else if (askedAt === null && (isOwed || (now - heardAt > QUIET_MS && isLive()))) ping();
}

function topics() {
  const named = [...document.querySelectorAll("[data-topic]")].map(({ dataset }) => [dataset.topic, dataset.about ?? ""]);
  return String(new URLSearchParams(named));
}

function listen() {
  const query = topics();
  const wanted = query && `${location.origin}/ws/?${query}&language=${document.documentElement.lang}`;
  if (!wanted) disconnect();
  else if (wanted !== address) {
    address = wanted;
    connect();
  }
}

document.addEventListener("htmx:afterSwap", listen);
// A page that waits in the browser's history is not there for its reader.
addEventListener("pagehide", disconnect);
addEventListener("pageshow", listen);
// A hidden tab's timers are slow, and the reader should not wait for the next.
for (const event of ["visibilitychange", "online"]) addEventListener(event, () => address && !socket && reconnect());
document.addEventListener("visibilitychange", () => socket?.readyState === WebSocket.OPEN && ping());
setClock(document.getElementById("pong"));
setInterval(beat, 500);
listen();
