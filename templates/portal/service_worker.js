// Shows pushes, and the offline page when a page cannot be fetched. It stores that page and its files, and
// nothing else: a game is never shown from a cache.
const { cacheName, offlinePage, files, icon } = {{ settings_as_json|safe }};

async function openPage(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(offlinePage, { ignoreVary: true })) ?? Response.error();
  }
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== cacheName) await caches.delete(name);
  // The page is then fetched while this worker is still waking up.
  await registration.navigationPreload?.enable();
}

/** Every push shows something, or iOS ends the subscription. A repeat replaces its twin without a sound. */
async function announce({ id, title, body, language, path, accepts }) {
  const earlier = await registration.getNotifications({ tag: path });
  const renotify = !earlier.some((each) => each.data?.id === id);
  await registration.showNotification(title, { body, lang: language, icon, tag: path, data: { id, accepts }, renotify });
}

/** An invitation is accepted by a message to the page, and not by its address, which anybody could send. */
async function goTo({ tag: path, data }) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  const page = open ?? (await clients.openWindow(path));
  if (data?.accepts) page?.postMessage("accept");
  await open?.focus();
}

addEventListener("install", (event) => {
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll([offlinePage, ...files])));
  skipWaiting();
});
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event;
  // A form that failed is left to the browser, which can send it again.
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(openPage(event));
  else if (files.includes(request.url.slice(location.origin.length))) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
addEventListener("push", (event) => event.waitUntil(announce(event.data.json())));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification));
});
