// After the game: each total split into luck and choices, and the choices that cost most.

import { h } from "../../lib/dom.js";
import { _, decimal, signed } from "../../lib/i18n.js";
import { playerName } from "../../lib/names.js";
import { avatar, dice } from "../../lib/pieces.js";
import { changeBox } from "./pencil.js";
import { scoreSheet } from "./sheet.js";
import { turns } from "./turns.js";
import { moveName, throwNumber } from "./words.js";

/** @type {(sheet: Sheet, slip: Slip) => View} */
const slip = (sheet, { round, throw: number, dice: faces, chosen, best, cost }) =>
  h(
    "li.slip",
    h(
      "p.row",
      h("span.grow", _("Round %(round)s", { round }), number && [" · ", throwNumber(number)]),
      h("b", signed(-cost)),
    ),
    h(
      "dl",
      h("dt", _("Dice")),
      h("dd.move", dice(faces)),
      h("dt", _("Played")),
      h("dd", moveName(sheet, chosen)),
      h("dt", _("Better")),
      h("dd", moveName(sheet, best)),
    ),
  );

/** @param {number} points */
const inTenths = (points) => Math.round(points * 10);

/**
 * The figures as they are shown, to a tenth. Luck takes up the rounding, so that they add up to the total.
 * @type {(expected: number, account: Account) => Record<"expected" | "luck" | "choices" | "unplayed", number>}
 */
function rounded(exactlyExpected, account) {
  const [expected, choices, unplayed] = [exactlyExpected, account.choices, account.unplayed].map(inTenths);
  const luck = inTenths(account.total) - expected - choices + unplayed;
  return { expected: expected / 10, luck: luck / 10, choices: choices / 10, unplayed: unplayed / 10 };
}

/** @type {(sheet: Sheet, players: Named[], seat: number, review: Review) => View} */
function account(sheet, players, seat, review) {
  const { total, costliest, judged, turns: played, turns_seen: seen } = review.players[seat];
  const { expected, luck, choices, unplayed } = rounded(review.expected, review.players[seat]);
  const largest = Math.max(
    1,
    ...review.players.flatMap((player) => [Math.abs(player.luck), -player.choices]),
  );
  /** @type {(label: string, points: number) => View} */
  const swing = (label, points) =>
    h(
      "div.swing",
      { class: { down: points < 0 } },
      h("dt", label),
      h("dd", signed(points)),
      h("i", { style: { "--share": Math.min(1, Math.abs(points) / largest) } }),
    );
  return h(
    "li.card.stack.account",
    h("h3", avatar(players[seat], seat), playerName(players[seat], players), h("b", total)),
    h(
      "dl.figures",
      h("div", h("dt", _("Perfect play averages")), h("dd", decimal(expected))),
      swing(seen < played ? _("Luck and unseen choices") : _("Luck"), luck),
      judged > 0 && swing(_("Choices"), choices),
      unplayed > 0 && h("div", h("dt", _("Boxes left open")), h("dd", signed(-unplayed))),
    ),
    seen < played &&
      h(
        "p.muted",
        _("Turns seen in full: %(seen)s of %(played)s. Choices judged: %(judged)s.", {
          seen,
          played,
          judged,
        }),
      ),
    costliest.length > 0
      ? [
          h("h4.eyebrow", _("Costliest choices")),
          h(
            "ol",
            costliest.map((each) => slip(sheet, each)),
          ),
        ]
      : judged > 0 &&
          h("p.chip.good", seen < played ? _("No mistake was seen.") : _("Not one point thrown away.")),
  );
}

/** @type {(record: StoredYacht, putRight: PutRight) => View} */
export function report(record, putRight) {
  const { players, sheet, review } = record;
  const scores = { ...record, players: record.columns };
  const rounds = turns(record);
  return [
    h("h2", _("Score sheet")),
    h("p.muted", _("Tap a filled box to change it or move it.")),
    scoreSheet(scores, { change: (seat, box) => changeBox(scores, seat, box, { send: putRight }) }),
    review?.players.some(({ judged }) => judged > 0) && [
      h("h2", _("Luck or skill?")),
      h(
        "ul.cards",
        players.map((_player, seat) => account(sheet, players, seat, review)),
      ),
    ],
    rounds.length > 0 && [h("h2", _("Round by round")), h("ol.cards.rounds", rounds)],
  ];
}
