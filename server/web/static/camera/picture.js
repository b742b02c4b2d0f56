// What both camera pages show: the reader's outlines and verdict, or why there is no picture.

import { access, askForKey, noteKeyChanges, refreshAccess } from "../lib/access.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { _, worded } from "../lib/i18n.js";
import { button, dice, icon } from "../lib/pieces.js";

const PATIENCE_MS = 8_000;

/**
 * The camera's state, or null if the table gives none.
 * @param {string} query @returns {Promise<CameraState | null>}
 */
export async function fetchPicture(query = "") {
  const { ok, status, body } = await request(`/api/camera/picture${query}`, {}, PATIENCE_MS);
  if (status === 403 || ok !== access.has_key) await refreshAccess();
  if (ok) noteKeyChanges(body.key_changes);
  return ok ? body : null;
}

/** Drawn in the picture's own pixels, to lie over it. @param {Still} still */
export function outlines({ size: [width, height], window: read, dice: seen }) {
  /** @param {Still["dice"][0]} die */
  function outline({ corners, face }) {
    const side = Math.hypot(corners[0][0] - corners[1][0], corners[0][1] - corners[1][1]);
    const size = Math.max(0.55 * side, 0.045 * width);
    const x = (corners[0][0] + corners[2][0]) / 2;
    const y = Math.max(size, Math.min(...corners.map((corner) => corner[1])) - 0.15 * size);
    return h(
      "g",
      { class: { unread: face === null } },
      h("polygon", { points: corners.join(" ") }),
      h("text", { x, y, "font-size": size, "stroke-width": 0.2 * size }, face ?? "?"),
    );
  }
  return h(
    "svg.outlines",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    (read.width < width || read.height < height) &&
      h("rect", { x: read.left, y: read.top, width: read.width, height: read.height }),
    seen.map(outline),
  );
}

/** @param {Still} still */
export const verdict = ({ faces, refusal, advice }) => [
  refusal ? h("p", worded(refusal)) : h("p.row.faces-read", h("b", _("Read on top:")), dice(faces)),
  advice.map((sentence) => h("p.caution", icon("warning"), worded(sentence))),
];

/** Lies in the picture's place. @type {(name: string, ...words: View[]) => View} */
export const veil = (name, ...words) => h("div.veil", icon(name), words);

/** @param {Hidden} hidden */
export const secrecyVeil = (hidden) =>
  veil(
    "lock",
    h(
      "p",
      hidden === "game"
        ? _("Nothing is shown while a game with hidden dice is unfinished.")
        : _("The last game's hidden dice may still lie there. Take them away, and the picture comes back."),
    ),
  );

export const keyNeeded = () =>
  h(
    "section.card.stack",
    h("p", _("Only players may see the camera.")),
    button(_("Join the table"), askForKey, { class: { primary: true } }),
  );

export const certificateWarning = () => [
  h(
    "p",
    _(
      "A browser lends its camera only to an encrypted page. The table makes its own certificate for that, which no authority has signed, so the browser will warn that the connection is not private.",
    ),
  ),
  h(
    "p",
    _(
      "In Chrome, tap Advanced and then Proceed. In Safari, tap Show Details and then Visit this website. Install nothing.",
    ),
  ),
];
