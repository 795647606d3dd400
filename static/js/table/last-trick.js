// The last trick, on request. Its cards are still on the felt, out of sight.

const list = document.getElementById("last-trick");

function show() {
  const taken = document.getElementById("taken");
  const items = [...taken.children].map((played) => {
    const [item, name] = ["li", "span"].map((tag) => document.createElement(tag));
    Object.assign(name, { translate: false, textContent: document.getElementById(played.getAttribute("aria-labelledby")).textContent });
    item.append(played.querySelector(".card").cloneNode(true), name);
    if (taken.matches(`.taken--${played.dataset.side}`)) item.append(document.getElementById("takes-it").content.cloneNode(true));
    return item;
  });
  list.replaceChildren(...items);
}

document.querySelector('[data-opens="last-trick-dialog"]').addEventListener("click", show);
document.addEventListener("socket:after", () => list.closest("dialog").open && show());
