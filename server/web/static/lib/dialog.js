// The page's one dialog.

import { h, render } from "./dom.js";
import { _ } from "./i18n.js";
import { button, icon } from "./pieces.js";

const dialog = document.getElementById("dialog");
const body = h("div.stack");
dialog.append(body, h("div", { role: "alert" }));
// Its padding is on `body`, so a click on the dialog itself is one on the backdrop.
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());

let shown = null;

/** Shows `view()`, and again at each `redrawDialog`. Returns a test of whether it is still showing. */
export function openDialog(title, view) {
  const opened = (shown = { title, view });
  dialog.close();
  body.replaceChildren();
  draw();
  dialog.showModal();
  return () => dialog.open && shown === opened;
}

export const closeDialog = () => dialog.close();

export const redrawDialog = () => dialog.open && draw();

function draw() {
  const close = button(icon("close"), closeDialog, { class: { square: true }, "aria-label": _("Close") });
  render(body, h("header.row", h("h2.grow", { id: "dialog-title" }, shown.title), close), shown.view());
}
