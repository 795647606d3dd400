// Web Push for this browser. Leave is asked only on a tap of [data-starts-pushes].
// <html data-push> is the state, by which the stylesheet shows each [data-if-push].
import { currentToken } from "../forms.js";

const STORED = "push-subscription";
const RENEWAL_MS = 24 * 60 * 60 * 1000;

const { owner, login, pushKey, startPushes, stopPushes } = document.getElementById("person").dataset;
const isSupported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

const show = (state) => (document.documentElement.dataset.push = state);
const keyBytes = () => Uint8Array.from(atob(pushKey.replace(/-/g, "+").replace(/_/g, "/")), (each) => each.charCodeAt(0));

async function post(address, fields) {
  const body = new FormData(document.getElementById("notification-form"));
  const token = currentToken();
  if (token) body.set("csrfmiddlewaretoken", token);
  // Both requests may safely be repeated, and the key belongs to the form's own buttons.
  body.delete("form_key");
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const reply = await fetch(address, { method: "POST", body });
  if (reply.status !== 204) throw new Error(`The portal answered ${reply.status}.`);
}

/** The portal ties a subscription to a login, so it is told again after each, and daily in case it has lost it. */
async function subscribe(told) {
  const { pushManager } = await navigator.serviceWorker.ready;
  let subscription = await pushManager.getSubscription();
  if (subscription && told?.pushKey !== pushKey) {
    await subscription.unsubscribe();
    subscription = null;
  }
  subscription ??= await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: keyBytes() });
  const { endpoint, keys } = subscription.toJSON();
  if (told?.endpoint === endpoint && told.login === login && Date.now() - told.at < RENEWAL_MS) return;
  await post(startPushes, { endpoint, ...keys });
  localStorage.setItem(STORED, JSON.stringify({ owner, login, pushKey, endpoint, at: Date.now() }));
}

async function start() {
  const answer = await Notification.requestPermission();
  if (answer !== "granted") return answer === "denied" ? "denied" : "off";
  await subscribe(null);
  return "on";
}

async function stop() {
  await post(stopPushes, {});
  localStorage.removeItem(STORED);
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe();
  return "off";
}

/** Somebody else who logs in here has not asked for pushes. A guest who does so is the same person. */
async function resume() {
  // Safari on an iPhone has `standalone`, and pushes only to a site on the Home Screen.
  if (!isSupported) return navigator.standalone === false ? "uninstalled" : "unsupported";
  if (Notification.permission === "denied") return "denied";
  const told = JSON.parse(localStorage.getItem(STORED));
  if (Notification.permission !== "granted" || ![owner, "guest"].includes(told?.owner)) return "off";
  await subscribe(told);
  clearTray();
  return "on";
}

/** What called the reader to this page has done its work. */
async function clearTray() {
  if (document.hidden) return;
  const worker = await navigator.serviceWorker.ready;
  for (const each of (await worker.getNotifications?.({ tag: location.pathname })) ?? []) each.close();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-starts-pushes]")) start().then(show, () => show("failed"));
  if (target.closest("[data-stops-pushes]")) stop().then(show, () => show("failed"));
});
document.addEventListener("visibilitychange", () => document.documentElement.dataset.push === "on" && clearTray());
resume().then(show, () => show("off"));
