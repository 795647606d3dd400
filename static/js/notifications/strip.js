// What goes with the notifications that the socket brings: the tab's title, and the room that a table makes.
import { send } from "../connection.js";
import {} from "../settling.js";
import {} from "../shuffles/words.js";

const strip = document.getElementById("person");

/** A reader in another tab sees the call in this one's title. */
function flagTitle() {
  const title = document.title.replace(/^🔔 /u, "");
  document.title = document.querySelector(".notification--calling, [data-to-table]") ? `🔔 ${title}` : title;
}

function makeRoom() {
  document.documentElement.style.setProperty("--strip-height", `${strip.offsetHeight}px`);
}

document.addEventListener("socket:after", ({ detail: ids }) => {
  // Nothing will keep it true any more, and its reader may have logged out.
  if (ids.includes("farewell")) strip.replaceChildren();
  if (ids.some((id) => ["notifications", "tournament-banner", "farewell"].includes(id))) flagTitle();
  // What calls the reader to this very page is read as soon as the page says that it is in sight.
  if (ids.includes("notifications") && !document.hidden) send({ action: "ping", visible: true });
});
new ResizeObserver(makeRoom).observe(strip);
flagTitle();
