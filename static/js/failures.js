// A request that fails says so where its answer would have gone, if that is a [data-tells-failure].
htmx.config.timeout = 15_000;

function tell({ detail: { elt, target } }) {
  if (!target?.matches("[data-tells-failure]")) return;
  const failure = document.getElementById("failure").content.cloneNode(true);
  failure.querySelector("button").addEventListener("click", () => htmx.trigger(elt, "again"));
  target.replaceChildren(failure);
}

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) document.addEventListener(failure, tell);
