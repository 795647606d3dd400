// The reader's preferences are attributes of <html>. A change shows at once, and is sent until the server has it.

import {} from "../failures.js";

const root = document.documentElement;
const form = document.getElementById("preferences");

// Only these are sent, so that an old tab undoes nothing that was set in another.
const unsaved = new Map();

export const prefers = (name) => root.getAttribute(`data-${name}`) === "true";

function change(control) {
  const value = control.type === "checkbox" ? String(control.checked) : control.value;
  root.setAttribute(`data-${control.name.replaceAll("_", "-")}`, value);
  unsaved.set(control.name, value);
  document.dispatchEvent(new CustomEvent("preferences:changed"));
  save();
}

function save() {
  if (unsaved.size) htmx.trigger(form, "again");
}

form.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  for (const name of [...formData.keys()]) formData.delete(name);
  for (const [name, value] of unsaved) formData.set(name, value);
});

form.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig } }) => {
  if (!successful) return;
  for (const [name, value] of requestConfig.formData) if (unsaved.get(name) === value) unsaved.delete(name);
});

document.addEventListener("change", ({ target }) => target.form === form && change(target));
document.addEventListener("socket:ready", save);
addEventListener("online", save);

// Version 1.0.0 kept three switches in the browser. They are handed over once.
addEventListener("load", () => {
  try {
    for (const control of form.elements) {
      const key = `thousand.${control.name.replace("_", "-")}`;
      if (localStorage.getItem(key) === String(!control.checked)) control.click();
      localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so nothing was kept.
  }
});
