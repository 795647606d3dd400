// The lobby: filters apply as they change.
import {} from "./connection.js";
import {} from "./focus.js";
import {} from "./settling.js";

document.getElementById("filters").addEventListener("change", ({ currentTarget }) => currentTarget.submit());
