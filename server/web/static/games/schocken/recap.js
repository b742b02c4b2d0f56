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

/** @type {(record: StoredSchocken, round: Pick<SchockenResult, "round" | "half" | "hands">, remark?: View) => View} */
function roundCard({ players, rules }, { round, half, hands }, remark) {
  /** @param {SchockenHand} hand */
  const line = (hand) => h("li.told-hand", firstName(players[hand.seat], players), handOnTable(hand));
  return h(
    "li.card.round",
    h("h3.eyebrow", _("Round %(round)s", { round }), rules.halves === 2 && [" · ", halfName(half)]),
    h("ol", hands.map(line)),
    remark && h("p.remark", remark),
  );
}

/** @param {StoredSchocken} record */
const rounds = (record) =>
  record.rounds.map((result) =>
    roundCard(record, result, [
      payment(result, record.players),
      result.lost_half && [" ", _("%(name)s loses the half.", briefly(record.players, result.worst))],
    ]),
  );

/**
 * The records hold no unfinished round, so that one is told as it lies on the table.
 * @type {(record: StoredSchocken, game: Schocken | null) => View[]}
 */
export function turns(record, game) {
  if (!game || record.rounds.some(({ round }) => round === game.round)) return rounds(record);
  const hands = game.hand ? [...game.hands, game.hand] : game.hands;
  return hands.length > 0 ? [...rounds(record), roundCard(record, { ...game, hands })] : rounds(record);
}

/** @param {StoredSchocken} record */
export const report = (record) => [
  dataTable(record.players, [[_("Player"), (row) => playerName(row, record.players)], ...tallyColumns]),
  h("ol.cards.rounds", rounds(record)),
];
