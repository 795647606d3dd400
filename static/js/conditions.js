// A part with data-shown-when="size=3 size=4" is shown while any of those holds, or it has an error.
// What is hidden is not sent, unless the part is [data-sent-anyway].
// One with data-hidden-when is shown while none does.

function showParts() {
  // In the page's order, so that a part may depend on fields of an earlier one.
  for (const part of document.querySelectorAll("[data-shown-when], [data-hidden-when]")) {
    const values = new FormData(part.closest("form"));
    const holds = (condition) => values.get(condition.split("=")[0]) === condition.split("=")[1];
    const { shownWhen, hiddenWhen } = part.dataset;
    const isWanted = (shownWhen ?? hiddenWhen).split(" ").some(holds) === Boolean(shownWhen);
    part.hidden = !isWanted && !part.querySelector(".field--invalid");
    for (const control of part.querySelectorAll("input, select")) control.disabled = part.hidden && !("sentAnyway" in part.dataset);
  }
}

document.addEventListener("change", showParts, { capture: true });
addEventListener("pageshow", showParts);
showParts();
