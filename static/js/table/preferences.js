// Switches that this browser remembers.

const box = (name) => document.querySelector(`[data-preference="${name}"]`);

export const prefers = (name) => box(name).checked;

try {
  for (const each of document.querySelectorAll("[data-preference]")) {
    const key = `thousand.${each.dataset.preference}`;
    each.checked = JSON.parse(localStorage.getItem(key)) ?? each.defaultChecked;
    each.addEventListener("change", () => localStorage.setItem(key, each.checked));
  }
} catch {
  // With storage blocked, the switches last until the page is left.
}
