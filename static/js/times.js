// Puts the server's times, which are in UTC, into the reader's zone.

const STYLES = {
  moment: { weekday: "short", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" },
  day: { day: "numeric", month: "short" },
  weekly: { weekday: "long", hour: "numeric", minute: "2-digit" },
  hour: { hour: "numeric", minute: "2-digit" },
};

/** The page's language, with the reader's own habits for it, such as en-GB's 24 hours. */
function locale() {
  const { lang } = document.documentElement;
  return navigator.languages.find((each) => each.startsWith(`${lang}-`) && !each.includes("@")) ?? lang;
}

function localiseTimes() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    const at = new Date(time.dateTime);
    const style = STYLES[time.dataset.style];
    const year = style.day && at.getFullYear() !== new Date().getFullYear() ? "numeric" : undefined;
    time.textContent = at.toLocaleString(locale(), { ...style, year });
    time.title = at.toLocaleString(locale(), { dateStyle: "long", timeStyle: "long" });
    delete time.dataset.style;
  }
}

for (const change of ["htmx:afterSwap", "socket:after"]) document.addEventListener(change, localiseTimes);
localiseTimes();

// The server words notifications, and keeps the night quiet, in this zone.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `time_zone=${encodeURIComponent(zone)}; path=/; samesite=lax`;
