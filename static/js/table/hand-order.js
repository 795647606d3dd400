// Lays the hand out as its holder likes it. The buttons themselves move, so that keys walk them in the same order.

const SUITS = "SDCH";
const RANKS = "9JQKTA";

const { dataset: preferences } = document.documentElement;

function sortHand() {
  const cards = [...document.querySelectorAll("#hand > [data-card]")];
  const trump = preferences.trumpsFirst === "true" && [...SUITS].find((suit) => document.querySelector(`#contract .suit--${suit}`));
  // Turning the ring of suits keeps red and black apart.
  const first = trump ? SUITS.indexOf(trump) : 0;
  const direction = preferences.handOrder === "high_first" ? -1 : 1;
  const place = ({ dataset: { card } }) =>
    ((SUITS.indexOf(card[1]) - first + SUITS.length) % SUITS.length) * 2 * RANKS.length + direction * RANKS.indexOf(card[0]);
  const sorted = [...cards].sort((one, other) => place(one) - place(other));
  if (sorted.some((card, index) => card !== cards[index])) document.getElementById("hand").prepend(...sorted);
}

// Before whatever measures the cards, or gives one the focus.
for (const event of ["socket:after", "htmx:afterSwap", "preferences:changed"]) document.addEventListener(event, sortHand, { capture: true });
sortHand();
