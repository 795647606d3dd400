// An open scoresheet follows the game.
const dialog = document.getElementById("scoresheet");

const version = () => document.getElementById("turn").dataset.sheet;
let shown = version();
let showsTerms = null;

document.addEventListener("socket:after", () => {
  if (version() !== shown && dialog.open) {
    showsTerms = dialog.querySelector("table") && dialog.querySelector(".terms").open;
    htmx.trigger("#score", "again");
  }
  shown = version();
});

dialog.addEventListener("htmx:afterSwap", () => {
  if (showsTerms) dialog.querySelector(".terms").open = true;
  showsTerms = null;
});

// The last look must not pass for the present while the next one loads.
const loading = document.getElementById("sheet").firstElementChild;
dialog.addEventListener("close", () => document.getElementById("sheet").replaceChildren(loading));
