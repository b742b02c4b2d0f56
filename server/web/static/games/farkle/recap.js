// After the game, or from the menu: the totals, the review, and every turn.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { luckAndChoices } from "../../lib/review.js";
import { roundByRound, roundCards, turnLine } from "../../lib/turns.js";
import { moveName } from "./hand.js";
import { changeTurns } from "./pencil.js";
import { race } from "./scores.js";

/** @param {StoredFarkle} record */
export const turns = (record) =>
  roundCards(record.turns, (turn) => turnLine(record.columns, turn, turn.points === 0 && _("Farkle")));

/** @type {(record: StoredFarkle, putRight: SendMove) => View} */
export function report(record, putRight) {
  const scores = { ...record, players: record.columns };
  return [
    h("p.muted", _("Tap a player to change one of their turns.")),
    race(scores, (seat) => changeTurns(scores, seat, { send: putRight })),
    luckAndChoices(record.players, record.review, {
      moveName,
      moment: ({ aside_points: points }) => Boolean(points) && _("%(points)s set aside", { points }),
    }),
    roundByRound(turns(record)),
  ];
}
