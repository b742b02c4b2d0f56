// Schocken in the records: each round with its throws, and what everyone took.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { briefly, firstName, playerName } from "../../lib/names.js";
import { dataTable } from "../../lib/tables.js";
import { handOnTable } from "./places.js";
import { halfName, payment } from "./words.js";

/** @type {Column<SchockenTally>[]} */
export const tallyColumns = [
  [_("Rounds lost"), (row) => row.rounds_lost],
  [_("Chips taken"), (row) => row.chips_taken],
  [_("Schock-aus"), (row) => row.schock_outs],
];

/** @param {StoredSchocken} record */
export function rounds({ rounds: results, players, rules }) {
  /** @param {SchockenHand} hand */
  const line = (hand) => h("li.told-hand", firstName(players[hand.seat], players), handOnTable(hand));
  return results.map((result) =>
    h(
      "li.card.round",
      h("h3.eyebrow", _("Round %(round)s", result), rules.halves === 2 && [" · ", halfName(result.half)]),
      h("ol", result.hands.map(line)),
      h(
        "p.remark",
        payment(result, players),
        result.lost_half && [" ", _("%(name)s loses the half.", briefly(players, result.worst))],
      ),
    ),
  );
}

/** @param {StoredSchocken} record */
export const report = (record) => [
  dataTable(record.players, [[_("Player"), (row) => playerName(row, record.players)], ...tallyColumns]),
  h("ol.cards.rounds", rounds(record)),
];
