// The question about one die that could not be read. The throw counts, and one tap completes it.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, dice, die, FACES } from "../lib/pieces.js";
import { act, table } from "./table.js";

/** @type {(game: Game, known: number[]) => View} */
export function unclearDie({ picture, photo }, known) {
  /** @param {number} face */
  const choice = (face) =>
    h("button", { type: "button", onclick: () => act("name_die", { face }) }, die(face));
  const fromBelow = table.state.mount === "below" && !photo;
  return h(
    "section.unclear-die",
    { role: "group", "aria-label": _("One die is unclear. What is on top of it?") },
    h(
      "figure",
      picture && h("img", { src: picture, alt: fromBelow ? _("Camera, from below") : "" }),
      dice([...known, null]),
    ),
    h("b", _("One die is unclear. What is on top of it?")),
    h("div.faces", FACES.map(choice)),
    button(photo ? _("Another photo") : _("It is cocked"), () => act("undo"), { class: { quiet: true } }),
  );
}
