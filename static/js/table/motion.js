// After a swap, each card flies from where it was: its old place, its player's plate, or the pack.

const pace = Math.min(1, Number(document.getElementById("game").dataset.pace));
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

let before = new Map();

const cards = () => [...document.querySelectorAll("#game [data-card]:not(.held--gone)")];
const isStill = () => !pace || reduced.matches || document.hidden;
// A card lands before the next one is played.
const flightMs = () => Math.min(300, 1300 * (document.getElementById("tempo")?.dataset.move ?? 1));
export const boxOf = (element) => (element.querySelector(".card") ?? element).getBoundingClientRect();

export function fly(card, from, { delay = 0, scale = 1 } = {}) {
  if (isStill()) return;
  const to = boxOf(card);
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  if (Math.hypot(x, y) < 2) return;
  card.animate(
    { transform: [`translate(${x}px, ${y}px) scale(${scale})`, "none"], opacity: [scale < 1 ? 0 : 1, 1, 1] },
    { duration: flightMs() * pace, delay: delay * pace, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" },
  );
}

export function rememberCards() {
  if (isStill()) return;
  // The collected trick is out of sight and the talon is in a hand, so no card comes from either.
  before = new Map(cards().map((card) => [card, card.closest("#taken, .talon") ? null : boxOf(card)]));
}

export function moveCards() {
  if (isStill()) return;
  const places = new Map([...before].filter(([, box]) => box).map(([card, box]) => [card.dataset.card, box]));
  const centre = document.querySelector(".centre").getBoundingClientRect();
  let dealt = 0;
  for (const card of cards().filter((each) => !before.has(each) || each.matches(".held"))) {
    const plate = document.querySelector(`#plate-${card.dataset.side} .plate__body`);
    const place = places.get(card.dataset.card);
    if (place) fly(card, place);
    else if (plate) fly(card, boxOf(plate), { scale: 0.4 });
    else fly(card, centre, { scale: 0.6, delay: card.matches(".held") ? (flightMs() / 5) * dealt++ : 0 });
  }
}
