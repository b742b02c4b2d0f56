// Anyone may watch; changing anything takes the table's key.

import { bodyOf, post, posting, request } from "./api.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h, pause } from "./dom.js";
import { _ } from "./i18n.js";
import { batch, reactive } from "./signals.js";
import { toast } from "./toast.js";

const ASK_EVERY_MS = 1_000;
const FORBIDDEN = 403;

export const access = reactive({
  has_key: false,
  address: /** @type {string | null} */ (null),
  addresses: /** @type {string[]} */ ([]),
  join_url: /** @type {string | null} */ (null),
  phone_came: false,
  /** It goes into the QR code's address, since a browser keeps a picture for as long as that stays the same. */
  codeChanges: 0,
});

const checks = {
  /** They are numbered, since an answer that was overtaken may be of an old key. */
  begun: 0,
  answered: 0,
  keyChanges: 0,
  /** Until the new key's cookie has come, this page would seem to be shut out. */
  isChangingKey: false,
};

// Tells this phone from others behind the same router.
const ticket = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** A table that started without a network gets its address later. */
export async function refreshAccess() {
  if (checks.isChangingKey) return;
  const number = ++checks.begun;
  const { ok, body } = await request("/api/access");
  if (!ok || number < checks.answered) return;
  checks.answered = number;
  batch(() => {
    if (body.join_url !== access.join_url) access.codeChanges += 1;
    Object.assign(access, body);
  });
}

await refreshAccess();

/** Takes down a dead code as soon as the table says so. @param {number} count The state's `key_changes`. */
export function noteKeyChanges(count) {
  if (count === checks.keyChanges) return;
  checks.keyChanges = count;
  refreshAccess();
}

/**
 * Posts a change. If this browser lacks the key, it asks for that instead: by the time that it is
 * let in, the game may be another.
 * @type {(path: string, body?: object, patience?: number) => Promise<any>}
 */
export async function change(path, body, patience) {
  const answer = await request(path, posting(body), patience);
  if (answer.status === FORBIDDEN) await refreshAccess();
  if (answer.status !== FORBIDDEN || access.has_key) return bodyOf(answer);
  askForKey().then(
    (hasJoined) => hasJoined && toast(_("You have joined. Nothing was done yet, so tap again.")),
  );
  return null;
}

/** @param {{ code?: string | null, is_next?: boolean }} turn */
function howToJoin({ code: number, is_next: isNext }) {
  if (document.documentElement.classList.contains("no-panel")) {
    return h(
      "p",
      h("b", _("Scan the QR code on the table's own screen, or on one that has already joined.")),
    );
  }
  return [
    number && h("p.join-code", number),
    isNext === false && number
      ? h("p", h("b", _("Another phone asked first. Wait for its turn to pass.")))
      : h("p", h("b", _("Now hold OK on the table's panel until this goes away."))),
    h("p.muted", _("Or scan the QR code on a screen that has already joined.")),
  ];
}

/** Whether it was given before the dialog was closed. */
export async function askForKey() {
  const asking = reactive({ turn: {} });
  const isShowing = openDialog(_("Join the table"), () => howToJoin(asking.turn));
  while (isShowing()) {
    const { ok, body } = await request(`/api/access/ask?ticket=${ticket}`, posting());
    if (ok) {
      const wasWanted = isShowing();
      if (wasWanted) closeDialog();
      await refreshAccess();
      return wasWanted;
    }
    asking.turn = body;
    await pause(ASK_EVERY_MS);
  }
  return false;
}

export async function changeKey() {
  if (checks.isChangingKey) return;
  checks.isChangingKey = true;
  const changed = await post("/api/access/key");
  checks.isChangingKey = false;
  await refreshAccess();
  if (changed) toast(_("The key is changed. Other phones must join again."));
}
