// The one question that a webcam or a stream needs answered before its throws count.

import { change } from "../lib/access.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button } from "../lib/pieces.js";
import { toast } from "../lib/toast.js";

/** @param {object} choice */
async function answer(choice) {
  if (await change("/api/camera", choice)) toast(_("Noted. You can change that under Camera in the menu."));
}

export const whereIsIt = () => _("Where is the camera? It reads no dice until you say.");

export const mountQuestion = () =>
  h(
    "div.mount-question.row",
    h("b", whereIsIt()),
    button(_("Above the dice"), () => answer({ mount: "above" })),
    button(_("Under the window"), () => answer({ mount: "below" })),
    button(_("Don't use it"), () => answer({ camera: "none" })),
  );
