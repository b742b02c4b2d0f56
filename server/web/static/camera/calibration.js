// The guided throws of a calibration, on the page /camera.

import { h } from "../lib/dom.js";
import { _, worded } from "../lib/i18n.js";
import { button, dice, die, FACES } from "../lib/pieces.js";
import { reactive } from "../lib/signals.js";

const LINES_SHOWN = 4;
const MOST_DICE = 6;

const form = reactive({ typed: /** @type {number[]} */ ([]) });

/**
 * @param {CameraState} camera
 * @param {(body: object) => Promise<unknown>} send
 */
export function calibrationCard({ calibration, calibrated, connected, hidden }, send) {
  const { running = false, asks = null, said = [] } = calibration ?? {};
  const { typed } = form;
  const primary = { class: { primary: true } };
  /** @param {string} step */
  const go = (step) => send({ step, faces: step === "answer" ? typed : undefined }).then(() => type([]));
  const answer = () => go("answer");

  /** @param {number[]} faces */
  function type(faces) {
    form.typed = faces.slice(0, MOST_DICE);
  }

  /** @param {number} face */
  const choice = (face) => h("button", { type: "button", onclick: () => type([...typed, face]) }, die(face));
  const askFaces = () => [
    h("div.face-row", FACES.map(choice)),
    h(
      "div.row",
      h("span.grow.faces-read", dice(typed)),
      button(_("Start again"), () => type([]), { disabled: !typed.length }),
      button(_("Done"), answer, { ...primary, disabled: !typed.length }),
    ),
  ];
  const idle = () => [
    h(
      "p.muted",
      calibrated
        ? _("Calibrated. Do it again after changing the light or the size of the dice.")
        : _("Optional: three throws find the mount, steady the picture and check it for faults."),
    ),
    button(_("Calibrate"), () => go("start"), { disabled: !connected || hidden !== null }),
  ];
  const lines = said.map((line, key) => h("li", { key }, worded(line))).slice(-LINES_SHOWN);

  return h(
    "section.card.stack",
    h("h2", _("Calibration")),
    h("ol.said", { "aria-live": "polite" }, lines),
    asks === "dice" && button(_("Done"), answer, primary),
    asks === "faces" && askFaces(),
    running ? button(_("Stop"), () => go("stop")) : idle(),
  );
}
