// Anyone may watch; changing anything takes the table's key.

import { post, posting } from "./api.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";

const ASK_EVERY_MS = 1_000;

export const access = {};

/** Fires "access" at the window. A table that started without a network gets its address later. */
export async function refreshAccess() {
  const answer = await fetch("/api/access").catch(() => null);
  if (answer?.ok) Object.assign(access, await answer.json());
  dispatchEvent(new Event("access"));
}

await refreshAccess();

/** Posts a change, or asks for the key if this browser lacks it. */
export async function change(path, body) {
  if (access.has_key) return post(path, body);
  await askForKey();
  return null;
}

export async function askForKey() {
  const isShowing = openDialog(_("Join the table"), () => [
    h("p", h("b", _("Now hold OK on the table's panel until this goes away."))),
    h("p.muted", _("Or scan the QR code on a screen that has already joined.")),
  ]);
  while (isShowing()) {
    const answer = await fetch("/api/access/ask", posting()).catch(() => null);
    if (answer?.ok) {
      await refreshAccess();
      closeDialog();
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

export const invitation = () =>
  h(
    "figure.invitation",
    h("img.qr", {
      src: `/api/access/qr.svg?for=${encodeURIComponent(access.address)}`,
      alt: _("QR code for joining"),
    }),
    h("figcaption", h("b", _("Scan to play by phone")), h("p.muted", _("To watch: %(address)s", access))),
  );
