// Passing a link on: [data-shares] by the device's own sheet if it has one, and [data-copies] by the clipboard.
// Each holds the link. An empty one stands for the page's own address. [data-text] has words to go before it.
// [data-copies-text] holds something to copy that is no link.

const DONE_MS = 2500;

document.documentElement.classList.toggle("can-share", Boolean(navigator.share));

/** The clipboard API needs HTTPS, which a club's own network may lack. */
function copyBySelecting(link, button) {
  const field = Object.assign(document.createElement("input"), { value: link, readOnly: true, className: "visually-hidden" });
  button.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus();
  return isCopied;
}

async function copy(link, button) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    if (!copyBySelecting(link, button)) return void prompt(button.textContent.trim(), link);
  }
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), DONE_MS);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-shares], [data-copies], [data-copies-text]");
  if (!button) return;
  if (button.dataset.copiesText) return copy(button.dataset.copiesText, button);
  const link = new URL(button.dataset.shares ?? button.dataset.copies, location.href).href;
  const { text } = button.dataset;
  const whole = text ? `${text} ${link}` : link;
  if ("copies" in button.dataset) return copy(whole, button);
  try {
    await navigator.share({ text, url: link });
  } catch (error) {
    // The sheet was closed, or is open already.
    if (!["AbortError", "InvalidStateError"].includes(error.name)) copy(whole, button);
  }
});
