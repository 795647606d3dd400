// The focus survives a push that replaces the element which has it.
let focusedId = "";

document.addEventListener("socket:before", () => (focusedId = document.activeElement.id));
document.addEventListener("socket:after", () => document.getElementById(focusedId)?.focus({ preventScroll: true }));
