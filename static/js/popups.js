// A [data-popup] lies over the page while it is [data-open]. Its [data-toggles] buttons, Esc or a press outside close it.
// The Popover API would do this, but iOS 16 and Firefox 115 lack it.

const togglesOf = (popup) => [...document.querySelectorAll(`[data-toggles="${popup.id}"]`)];
const openPopups = () => document.querySelectorAll("[data-popup][data-open]");

export const isOpen = (popup) => "open" in popup.dataset;

export function toggle(popup, wanted = !isOpen(popup)) {
  if (wanted === isOpen(popup)) return;
  const hadFocus = popup.contains(document.activeElement);
  const opener = togglesOf(popup).find((button) => !popup.contains(button));
  popup.toggleAttribute("data-open", wanted);
  opener?.setAttribute("aria-expanded", wanted);
  if (wanted) popup.focus({ preventScroll: true });
  else if (hadFocus) opener?.focus({ preventScroll: true });
  popup.dispatchEvent(new Event(wanted ? "open" : "close"));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-toggles]");
  if (button) toggle(document.getElementById(button.dataset.toggles));
});

// Not on click, which Safari does not send for a tap on plain content.
document.addEventListener("pointerup", ({ target }) => {
  for (const popup of openPopups()) {
    if (![popup, ...togglesOf(popup)].some((part) => part.contains(target))) toggle(popup, false);
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) openPopups().forEach((popup) => toggle(popup, false));
});
