// Measures a board, and lists what is off the screen, too small to read, or under something else.
() => {
  const PARTS = `.bar > .button, .facts > div, .plate__body, .mark, .open-hand, #middle .card, .prompt, .advice, .caption,
    .amounts, .gift, .choices__row > *, .tools__button, .practice__note, #hand .card, .held__tag, .steps`;
  const [SLACK, SMALLEST_CARD, LOWEST_LIST] = [3, 28, 36];
  const name = (part) => `${part.getAttribute("class")} "${part.textContent.trim().slice(0, 12)}"`;
  const parts = [...document.querySelectorAll(`.game :is(${PARTS})`)]
    .filter((part) => part.matches("#middle .card") || part.checkVisibility({ visibilityProperty: true }))
    .filter((part) => part.matches(".card") || part.matches(".button") || part.textContent.trim())
    .map((part) => ({ part, box: part.getBoundingClientRect(), pile: part.closest("#hand, #middle") }));
  const faults = [];
  for (const [index, { part, box, pile }] of parts.entries()) {
    if (Math.max(-box.left, -box.top, box.right - innerWidth, box.bottom - innerHeight) > 1) faults.push(`${name(part)} is off the screen`);
    if (part.matches(".card") && box.width < SMALLEST_CARD) faults.push(`${name(part)} is too small`);
    if (part.matches(".amounts") && box.height < LOWEST_LIST) faults.push(`${name(part)} is too low`);
    for (const other of parts.slice(index + 1)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      const isFanned = pile && pile === other.pile;
      if (!isFanned && Math.min(across, down) > SLACK) faults.push(`${name(part)} overlaps ${name(other.part)}`);
    }
  }
  return parts.length > 10 ? [...new Set(faults)] : ["there is no board"];
}
