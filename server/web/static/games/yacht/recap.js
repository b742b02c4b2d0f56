// After the game: the sheet, the review, and every turn.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { luckAndChoices } from "../../lib/review.js";
import { roundByRound, roundCards, turnLine } from "../../lib/turns.js";
import { changeBox } from "./pencil.js";
import { scoreSheet } from "./sheet.js";
import { boxName, moveName, throwNumber } from "./words.js";

/** @param {StoredYacht} record */
export const turns = (record) =>
  roundCards(record.turns, (turn) => turnLine(record.columns, turn, boxName(record.sheet, turn.box)));

/** @type {(record: StoredYacht, putRight: SendMove) => View} */
export function report(record, putRight) {
  const { players, sheet, review } = record;
  const scores = { ...record, players: record.columns };
  return [
    h("h2", _("Score sheet")),
    h("p.muted", _("Tap a filled box to change it or move it.")),
    scoreSheet(scores, { change: (seat, box) => changeBox(scores, seat, box, { send: putRight }) }),
    luckAndChoices(players, review, {
      moveName: (move) => moveName(sheet, move),
      moment: (slip) => slip.throw && throwNumber(slip.throw),
    }),
    roundByRound(turns(record)),
  ];
}
