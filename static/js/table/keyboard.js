// Arrows walk over the legal moves, and the focus survives a region being swapped.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

let usesKeyboard = false;
let focused = null;
// Where a dialog left the focus, while there was no move to give it to.
let parked = null;

// The hand comes first, and the buttons that end a deal early come last.
const choices = () =>
  ["#hand", ".choices__row", ".amounts", "#stage"].flatMap((area) => [
    ...document.querySelectorAll(`${area} button:enabled`),
  ]);

// A late Enter must not pick a premove.
const firstMove = () => choices().find((each) => !each.matches(".hand--ahead .held, #pass-ahead"));

export function rememberFocus() {
  focused = document.activeElement;
}

export function restoreFocus() {
  if (document.activeElement.disabled) document.activeElement.blur();
  if (![document.body, parked].includes(document.activeElement) || document.querySelector("dialog[open]")) return;
  const twin = focused !== parked && focused?.id && document.getElementById(focused.id);
  if (twin && !twin.disabled) twin.focus();
  else if (usesKeyboard) firstMove()?.focus();
}

function returnToTheGame({ target }) {
  if (!target.matches("dialog, [data-popup]") || document.querySelector("dialog[open]")) return;
  const first = firstMove();
  parked = first ? null : document.activeElement;
  first?.focus({ preventScroll: true, focusVisible: usesKeyboard });
}

document.addEventListener("close", returnToTheGame, { capture: true });
document.addEventListener("focusin", ({ target }) => target !== parked && (parked = null));
document.addEventListener("pointerdown", () => (usesKeyboard = false));
document.addEventListener("keydown", (event) => {
  usesKeyboard = true;
  // The focus moves on to the next legal move, so a key held down would play the whole hand.
  if (event.repeat && event.key === "Enter" && event.target.matches("#game button")) event.preventDefault();
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey || event.target.closest("input, dialog, [data-popup]")) return;
  const all = choices();
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? 0 : (at + step) % all.length)?.focus();
  event.preventDefault();
});
