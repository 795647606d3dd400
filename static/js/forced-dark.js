// Some browsers invert a page's colours although it has declined. The styles then make up for it: see tokens.css.

const probe = document.createElement("i");
probe.style.cssText = "color-scheme: only light; color: Canvas; display: none";
document.body.append(probe);

function detect() {
  const isForced = getComputedStyle(probe).color !== "rgb(255, 255, 255)" && !matchMedia("(forced-colors: active)").matches;
  document.documentElement.classList.toggle("forced-dark", isForced);
}

document.addEventListener("visibilitychange", detect);
detect();
