// Marks the button or the cards of a move that the coach advises.

export function markMove(move) {
  for (const each of document.querySelectorAll(".held--advised, .button--advised")) {
    each.classList.remove("held--advised", "button--advised");
  }
  if (!move) return;
  for (const card of move.split(" ")) document.querySelector(`#hand [data-card="${card}"]`)?.classList.add("held--advised");
  document.querySelector(`.button[name=move][value="${move}"]`)?.classList.add("button--advised");
}

export function revealMark() {
  const button = document.querySelector(".amounts .button--advised");
  button?.parentElement.scrollBy(0, button.getBoundingClientRect().top - button.parentElement.getBoundingClientRect().top - 6);
}
