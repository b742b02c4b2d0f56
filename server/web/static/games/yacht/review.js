// After the game: the sheet, the review, and every turn.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { luckAndChoices } from "../../lib/review.js";
import { changeBox } from "./pencil.js";
import { scoreSheet } from "./sheet.js";
import { turns } from "./turns.js";
import { moveName, throwNumber } from "./words.js";

/** @type {(record: StoredYacht, putRight: PutRight) => View} */
export function report(record, putRight) {
  const { players, sheet, review } = record;
  const scores = { ...record, players: record.columns };
  const rounds = turns(record);
  return [
    h("h2", _("Score sheet")),
    h("p.muted", _("Tap a filled box to change it or move it.")),
    scoreSheet(scores, { change: (seat, box) => changeBox(scores, seat, box, { send: putRight }) }),
    luckAndChoices(players, review, {
      moveName: (move) => moveName(sheet, move),
      moment: (slip) => slip.throw && throwNumber(slip.throw),
    }),
    rounds.length > 0 && [h("h2", _("Round by round")), h("ol.cards.rounds", rounds)],
  ];
}
