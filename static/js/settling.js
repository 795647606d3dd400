// A control takes no input for a moment after it has appeared or moved: that input was meant for what was there before.
// It holds for the controls inside any [data-settles].
const SETTLING_MS = 500;

let places = new Map();

const nameOf = (control) => control.id || `${control.getAttribute("formaction")} ${control.value} ${control.textContent}`;

/** In the layout, so that a card which is raised or in flight has not moved. */
function placeOf(control) {
  let [x, y] = [0, 0];
  for (let box = control; box; box = box.offsetParent) [x, y] = [x + box.offsetLeft, y + box.offsetTop];
  return `${x} ${y}`;
}

export function settle(control, ms = SETTLING_MS) {
  control.setAttribute("aria-disabled", true);
  clearTimeout(control.settled);
  control.settled = setTimeout(() => control.removeAttribute("aria-disabled"), ms);
}

/** After the reader's own action everything counts as new, since a second tap may be on its way. */
export function forgetPlaces() {
  places = new Map();
}

function look() {
  const [before, now] = [places, performance.now()];
  const found = [...document.querySelectorAll("[data-settles] :is(button, .button)")].map((each) => [each, placeOf(each)]);
  places = new Map();
  for (const [control, place] of found) {
    const known = before.get(nameOf(control));
    const since = known?.place === place ? known.since : now;
    places.set(nameOf(control), { place, since });
    if (now - since < SETTLING_MS) settle(control, since + SETTLING_MS - now);
  }
}

// A script's own click is no slip of the hand.
document.addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted || !event.target.closest("[aria-disabled]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);
// A panel may fade in well after it came.
document.addEventListener("animationstart", ({ target }) => {
  if (target.closest("[data-settles]")) target.querySelectorAll("button, .button").forEach((each) => settle(each));
});
document.addEventListener("socket:after", look);
look();
