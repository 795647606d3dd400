// The lobby: filters apply as they change, and the focus survives a new list.

import {} from "./connection.js";

let focusedId = "";

document.getElementById("filters").addEventListener("change", ({ currentTarget }) => currentTarget.submit());
document.addEventListener("htmx:wsBeforeMessage", () => (focusedId = document.activeElement.id));
document.addEventListener("htmx:wsAfterMessage", () => document.getElementById(focusedId)?.focus({ preventScroll: true }));
