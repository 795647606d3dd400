// Installs the service worker, which shows pushes and the offline page. Browsers offer one only over HTTPS.
const address = document.querySelector("meta[name=service-worker]").content;

// A private window may refuse, and the portal works without it.
addEventListener("load", () => navigator.serviceWorker?.register(address).catch(() => {}));
