// Whether the camera is above or below the dice. A webcam's or a stream's throws count only once that is known.

import { change } from "../lib/access.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button } from "../lib/pieces.js";
import { toast } from "../lib/toast.js";

/** @param {object} choice */
async function answer(choice) {
  if (!(await change("/api/camera", choice))) return;
  closeDialog();
  toast(_("Noted. You can change that under Camera in the menu."));
}

export const whereIsIt = () => _("Where is the camera? It reads no dice until you say.");

/** @param {(choice: object) => unknown} choose */
export const mountButtons = (choose) => [
  button(_("Above the dice"), () => choose({ mount: "above" })),
  button(_("Under the window"), () => choose({ mount: "below" })),
];

export const mountQuestion = () =>
  h(
    "div.mount-question.row",
    h("b", whereIsIt()),
    mountButtons(answer),
    button(_("Don't use it"), () => answer({ camera: "none" })),
  );

/**
 * Asks again if a correction has turned every die over, which is what a wrong answer leads to.
 * @type {(read: number[], corrected: number[]) => void}
 */
export function askMountIfUpsideDown(read, corrected) {
  /** @param {number[]} faces */
  const sorted = (faces) => [...faces].sort().join();
  if (sorted(corrected) === sorted(read) || sorted(corrected) !== sorted(read.map((face) => 7 - face)))
    return;
  openDialog(_("Where is the camera?"), () => [
    h("p", _("Every die was read upside down, so the table may have its camera on the wrong side.")),
    h("div.row.evenly", mountButtons(answer)),
  ]);
}
