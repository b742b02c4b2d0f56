// The page's one dialog.

import { byId, focusOn, h, render } from "./dom.js";
import { _ } from "./i18n.js";
import { button, icon } from "./pieces.js";
import { effect, reactive, untracked } from "./signals.js";
import { noteVanished } from "./taps.js";
import { clearToast, toasts } from "./toast.js";

/**
 * @typedef {object} Behaviour
 * @property {() => boolean} [isCurrent] Whether what it asks about still stands. If not, it closes.
 * @property {() => boolean} [isAnswered] Whether its one tap has been made, so that no finger is on its way.
 * @property {(event: KeyboardEvent) => void} [onKey]
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const body = byId("dialog-body");
const modal = reactive({
  shown: /** @type {Behaviour & { title: string, view: () => View } | null} */ (null),
});

/**
 * Shows `view()`, and keeps it up to date. Returns a test of whether it is still showing.
 * @type {(title: string, view: () => View, behaviour?: Behaviour) => () => boolean}
 */
export function openDialog(title, view, behaviour) {
  const opened = { title, view, ...behaviour };
  clearToast();
  dialog.close();
  render(body);
  modal.shown = opened;
  return () => dialog.open && untracked(() => modal.shown) === opened;
}

/**
 * Opens a dialog that one accepted move closes. Its view sends by the function that it is given, which
 * ignores a second tap.
 * @type {(title: string, target: MoveTarget, view: (send: SendMove) => View) => void}
 */
export function askForMove(title, { send, isCurrent }, view) {
  let isAnswered = false;
  /** @type {SendMove} */
  async function sendOnce(type, details) {
    if (isAnswered) return false;
    isAnswered = true;
    isAnswered = await send(type, details);
    if (isAnswered && isShowing()) closeDialog();
    return isAnswered;
  }
  const isShowing = openDialog(title, () => view(sendOnce), { isCurrent, isAnswered: () => isAnswered });
}

export function closeDialog() {
  modal.shown = null;
}

function close() {
  if (!dialog.open && !toasts.inDialog) return;
  dialog.close();
  toasts.inDialog = false;
  // The browser gives the focus back to whatever opened the dialog, which may be gone.
  const [main, focused] = [document.querySelector("main"), document.activeElement];
  if (main && (focused === document.body || dialog.contains(focused))) focusOn(main);
}

effect(() => {
  const { shown } = modal;
  if (!shown) return untracked(close);
  if (shown.isCurrent?.() === false) {
    if (!shown.isAnswered?.()) noteVanished();
    return closeDialog();
  }
  const cross = button(icon("close"), closeDialog, { class: { square: true }, "aria-label": _("Close") });
  render(body, h("header.row", h("h2.grow", { id: "dialog-title" }, shown.title), cross), shown.view());
  if (!dialog.open) dialog.showModal();
  toasts.inDialog = true;
});

// Its padding is on `body`, so a click on the dialog itself is one on the backdrop.
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());
dialog.addEventListener("close", () => dialog.open || closeDialog());
addEventListener("keydown", (event) => dialog.open && modal.shown?.onKey?.(event));
