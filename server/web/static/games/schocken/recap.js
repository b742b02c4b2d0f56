// Schocken in the records: each round with its throws, and what everyone took.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { briefly, firstName, playerName } from "../../lib/names.js";
import { dataTable } from "../../lib/pieces.js";
import { changeRoundButton, roundByRound } from "../../lib/turns.js";
import { chipChoices } from "./pencil.js";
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

/** @type {(record: StoredSchocken, result: SchockenResult, target: MoveTarget) => View} */
function changeButton(record, { round, worst, from_stock: fromStock }, target) {
  const { players, rules } = record;
  // The records don't say who held how many chips then. The table takes no more than the payer had.
  /** @param {number} loser */
  const holdings = (loser) =>
    fromStock ? null : players.map((_player, seat) => (seat === loser ? 0 : rules.chips));
  return changeRoundButton(players, { round, loser: worst }, target, (seat, edit) =>
    chipChoices(record, holdings(seat), edit),
  );
}

/** @type {(record: StoredSchocken, target: MoveTarget) => View[]} */
const rounds = (record, target) =>
  record.rounds.map((result) =>
    roundCard(record, result, [
      payment(result, record.players),
      result.lost_half && [" ", _("%(name)s loses the half.", briefly(record.players, result.worst))],
      result.hands.length === 0 && changeButton(record, result, target),
    ]),
  );

/**
 * The records hold no unfinished round, so that one is told as it lies on the table.
 * @type {(record: StoredSchocken, target: MoveTarget, game: Schocken | null) => View[]}
 */
export function turns(record, target, game) {
  const finished = rounds(record, target);
  if (!game || record.rounds.some(({ round }) => round === game.round)) return finished;
  const hands = game.hand ? [...game.hands, game.hand] : game.hands;
  return hands.length > 0 ? [...finished, roundCard(record, { ...game, hands })] : finished;
}

/** @type {(record: StoredSchocken, putRight: SendMove) => View} */
export const report = (record, putRight) => [
  dataTable(record.players, [[_("Player"), (row) => playerName(row, record.players)], ...tallyColumns]),
  roundByRound(rounds(record, { send: putRight })),
];
