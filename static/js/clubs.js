// A club's pages: the focus survives a push.

import {} from "./connection.js";
import {} from "./copying.js";
import {} from "./dialogs.js";

let focusedId = "";

document.addEventListener("socket:before", () => (focusedId = document.activeElement.id));
document.addEventListener("socket:after", () => document.getElementById(focusedId)?.focus({ preventScroll: true }));
