// Requests to the table. Whatever goes wrong is shown as a sentence, and the caller gets null.

import { h, render } from "./dom.js";
import { _ } from "./i18n.js";

const TOAST_MS = 5_000;
const PATIENCE_MS = 30_000;
let toastTimer;

export function toast(text) {
  // An open dialog covers the rest of the page, and hides it from screen readers.
  const place = document.querySelector("dialog[open] [role=alert]") ?? document.getElementById("toasts");
  clearToast();
  render(place, h("p.toast", text));
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  clearTimeout(toastTimer);
  document.querySelector("[role=alert] .toast")?.remove();
}

async function ask(path, options) {
  try {
    const answer = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    const body = await answer.json();
    if (answer.ok) return body;
    toast(body.error);
  } catch {
    toast(_("The table does not answer. Check the connection and try again."));
  }
  return null;
}

export const get = (path, query) => ask(query ? `${path}?${new URLSearchParams(query)}` : path);

export const posting = (body = {}) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

export const post = (path, body) => ask(path, posting(body));

/** Returns a function that runs tasks one after another, so quick taps arrive in their order. */
export function queue() {
  let last = Promise.resolve();
  return (task) => (last = last.then(task, task));
}
