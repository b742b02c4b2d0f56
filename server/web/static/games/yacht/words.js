// What the moves are called. The boxes' names come with the sheet.

import { h } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { dice } from "../../lib/pieces.js";

export const THROWS = 3;

/** @type {(sheet: Sheet, key: string) => string} */
export const boxName = ({ boxes }, key) => _(boxes.find((box) => box.key === key)?.title ?? key);

/** @param {Box} box */
export const boxHelp = ({ help, fixed }) =>
  fixed === null ? _(help) : `${_(help)}: ${ngettext("%(count)s point", "%(count)s points", fixed)}.`;

/** @param {number} number */
export const throwNumber = (number) => _("Throw %(number)s of %(total)s", { number, total: THROWS });

/** @type {(sheet: Sheet, move: SheetMove) => View} */
export function moveName(sheet, move) {
  if (move.type === "score") return h("span.move", _("Score %(box)s", { box: boxName(sheet, move.box) }));
  return h("span.move", move.faces.length ? [_("Keep"), " ", dice(move.faces)] : _("Throw all five again"));
}
