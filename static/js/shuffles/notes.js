// What this browser has seen of shuffles: { commitment, word } for a seat, { commitment, table } for a page.

const KEY = "thousand.shuffles";
const KEPT = 400;

export function notes() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

export function note(entry) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...notes(), entry].slice(-KEPT)));
  } catch {
    // With storage blocked the word still goes into the shuffle, but cannot be recognised later.
  }
}
