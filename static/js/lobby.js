// The lobby: filters apply as they change, and the focus survives a new list.

import {} from "./connection.js";
import {} from "./settling.js";

let focusedId = "";

document.getElementById("filters").addEventListener("change", ({ currentTarget }) => currentTarget.submit());
document.addEventListener("socket:before", () => (focusedId = document.activeElement.id));
document.addEventListener("socket:after", () => document.getElementById(focusedId)?.focus({ preventScroll: true }));
