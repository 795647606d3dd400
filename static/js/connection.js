// Watches the page's socket with a heartbeat: a dead one shows the banner and is replaced.

const QUIET_MS = 4000;
const PATIENCE_MS = 4000;
const ABNORMAL_CLOSURE = 1006;

let socket = null; // null while htmx waits to reconnect, and once the server has said farewell
let heardAt = 0;
let askedAt = null;
let clockOffset = 0;

/** The server's time in seconds, whatever this device's clock says. */
export const serverTime = () => Date.now() / 1000 + clockOffset;

function setClock() {
  clockOffset = Number(document.getElementById("pulse").dataset.now) - Date.now() / 1000;
}

function heard() {
  heardAt = performance.now();
  askedAt = null;
  document.getElementById("offline").hidden = true;
}

function abandon() {
  // A browser may take a minute to close a dead socket, and htmx retries only after certain codes.
  const dead = socket;
  const { onclose } = dead;
  dead.onclose = null;
  dead.close();
  onclose({ code: ABNORMAL_CLOSURE });
}

function beat() {
  if (!socket) return;
  const now = performance.now();
  if (socket.readyState > WebSocket.OPEN || (askedAt !== null && now - askedAt > PATIENCE_MS)) {
    abandon();
  } else if (askedAt === null && now - heardAt > QUIET_MS) {
    askedAt = now;
    socket.send(JSON.stringify({ action: "ping" }));
  }
}

htmx.createWebSocket = (url) => {
  askedAt = performance.now();
  socket = new WebSocket(url);
  return socket;
};

htmx.config.wsReconnectDelay = (retries) => {
  socket = null;
  document.getElementById("offline").hidden = false;
  return Math.min(retries, 3) * 500 + Math.random() * 500;
};

document.addEventListener("htmx:wsOpen", () => {
  heard();
  document.getElementById("farewell").hidden = true;
});
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  heard();
  if (detail.message.startsWith('<i id="pulse"')) setClock();
  if (detail.message.startsWith('<p id="farewell"')) socket = null;
});
setClock();
setInterval(beat, 500);
