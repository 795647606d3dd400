// The form for a deal: a keypad that moves on by itself, and marriages that go round the players.
import { add, dropRefused, isHeldUp, waiting } from "./outbox.js";

const form = document.getElementById("entry");
const fields = form.elements;
const columns = [...form.querySelectorAll("[data-seat]")];
const names = columns.map((column) => column.querySelector("label span").textContent);
const now = () => document.getElementById("pad-now").dataset;

// From the first tap the form keeps its deal's number, even if another phone enters that deal meanwhile.
let isBegun = false;
let shownRefusal = null;
let current = null;
// A field that was tapped takes three digits. One that came by itself moves on after two.
let wasTapped = false;

const cardsOf = (seat) => fields[`cards_${seat}`];
const declarer = () => Number(fields.declarer.value || 0);
const resting = () => (names.length === 4 ? (Number(fields.deal.value) + 2) % 4 : null);

/** Clockwise from the declarer. */
const seats = () => names.map((_, step) => (declarer() + step) % names.length);
const playing = () => seats().filter((seat) => seat !== resting());

function point(seat, isTap = false) {
  [current, wasTapped] = [seat, isTap];
  columns.forEach((column, index) => column.classList.toggle("entry__current", index === seat));
}

function moveOn() {
  const [own, ...others] = seats();
  const asked = "total" in form.dataset ? others : [...others, own];
  point(asked.find((seat) => seat !== current && !cardsOf(seat).value) ?? null);
}

function show() {
  const blank = playing().filter((seat) => !cardsOf(seat).value);
  const rest = form.dataset.total - playing().reduce((sum, seat) => sum + Number(cardsOf(seat).value), 0);
  columns.forEach((column, seat) => {
    const cards = cardsOf(seat);
    cards.placeholder = blank.length === 1 && blank[0] === seat && rest >= 0 ? rest : "";
    column.classList.toggle("entry__dealer", seat === resting());
    const hasNothing = seat !== resting() && (cards.value || cards.placeholder) === "0";
    form.querySelector(`[data-empty-trick="${seat}"]`)?.toggleAttribute("hidden", !hasNothing);
    fields.declarer[seat].disabled = seat === resting();
  });
  for (const button of form.querySelectorAll("[data-marriage]")) {
    const owner = fields[button.dataset.marriage].value;
    button.setAttribute("aria-pressed", owner !== "");
    button.querySelector("small").textContent = names[owner] ?? "";
  }
}

function fill(values, { isCorrection = false, refusal = "" } = {}) {
  for (const field of form.querySelectorAll("input")) {
    const value = values[field.name] ?? "";
    if (field.type === "radio") field.checked = field.value === String(value);
    else if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
  }
  const chosen = form.querySelector("[name=contract]:checked")?.parentElement;
  isBegun = isCorrection;
  form.hidden = "over" in now() && !isCorrection;
  if (chosen) chosen.parentElement.scrollTop = chosen.offsetTop - chosen.offsetHeight;
  Object.assign(document.getElementById("entry-error"), { textContent: refusal, hidden: !refusal });
  document.getElementById("entry-correcting").hidden = !isCorrection;
  document.getElementById("entry-number").textContent = values.deal;
  point(null);
  moveOn();
  show();
}

function follow() {
  const entries = waiting();
  const [first] = entries;
  document.getElementById("entry-waiting").hidden = !isHeldUp();
  document.getElementById("entry-waiting-deals").textContent = entries.map(({ values }) => values.deal).join(", ");
  if (first?.refusal && (first.id !== shownRefusal || !isBegun)) {
    shownRefusal = first.id;
    fill(first.values, { isCorrection: true, refusal: first.refusal });
  } else if (!isBegun) {
    const next = JSON.parse(now().next);
    const ahead = Math.max(0, ...entries.map(({ values }) => Number(values.deal))) + 1;
    fill(ahead > next.deal ? { deal: ahead, contract: fields.contract[0].value } : next);
  }
}

function type(digit) {
  if (current === null) return;
  const cards = cardsOf(current);
  cards.value = digit ? (cards.value + digit).slice(-3) : cards.value.slice(0, -1);
  if (digit && !wasTapped && (cards.value.length > 1 || cards.value === "0")) moveOn();
}

function passMarriage(field) {
  const order = ["", ...playing().map(String)];
  field.value = order[(order.indexOf(field.value) + 1) % order.length];
}

form.addEventListener("click", ({ target }) => {
  const control = target.closest("button, input");
  if (!control || control.type === "submit") return;
  isBegun = control.id !== "entry-cancel";
  if (!isBegun) dropRefused(fields.deal.value);
  else if ("digit" in control.dataset) type(control.dataset.digit);
  else if (control.dataset.marriage) passMarriage(fields[control.dataset.marriage]);
  else if (control.id === "entry-onward") moveOn();
  else if (control.name === "declarer") {
    point(null);
    moveOn();
  } else if (control.name.startsWith("cards_")) {
    control.value = "";
    point(columns.indexOf(control.parentElement), true);
  }
  show();
});

form.addEventListener("input", () => {
  isBegun = true;
  show();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  // A second tap finds the next deal's empty form.
  if (!isBegun && Date.now() - form.dataset.sentAt < 1000) return;
  form.dataset.sentAt = Date.now();
  isBegun = false;
  add({ ...Object.fromEntries(new FormData(form)), ended_by: event.submitter?.value ?? "play" });
});

document.addEventListener("click", ({ target }) => {
  const values = target.closest("[data-corrects]")?.dataset.corrects;
  if (!values) return;
  fill(JSON.parse(values), { isCorrection: true });
  form.scrollIntoView({ block: "nearest" });
});

form.addEventListener("outbox:changed", follow);
document.addEventListener("socket:after", follow);
follow();
