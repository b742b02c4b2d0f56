// A sentence that lies over the page for a few seconds, or until it is tapped.

import { byId, h } from "./dom.js";
import { effect, mount, reactive } from "./signals.js";

const TOAST_MS = 6_000;
const READING_MS_A_LETTER = 60;

/** An open dialog covers the rest of the page, and hides it from screen readers, so the toast moves with it. */
export const toasts = reactive({ shown: /** @type {{ text: string } | null} */ (null), inDialog: false });

/** @param {string} text */
export function toast(text) {
  toasts.shown = { text };
}

export function clearToast() {
  toasts.shown = null;
}

const view = () =>
  toasts.shown && h("p.toast", { key: toasts.shown, onclick: clearToast }, toasts.shown.text);

mount(byId("toasts"), () => !toasts.inDialog && view());
mount(byId("dialog-toasts"), () => toasts.inDialog && view());
effect(() => {
  if (!toasts.shown) return;
  const timer = setTimeout(clearToast, Math.max(TOAST_MS, READING_MS_A_LETTER * toasts.shown.text.length));
  return () => clearTimeout(timer);
});
