// After a game: each total split into luck and choices, and the choices that cost most.

import { h } from "./dom.js";
import { _, decimal, signed } from "./i18n.js";
import { playerName } from "./names.js";
import { avatar, dice } from "./pieces.js";

/**
 * @typedef {object} Wording
 * @property {(move: any) => View} moveName
 * @property {(slip: Slip) => View} moment When in its round a choice was made.
 */

/** @type {(wording: Wording, choice: Slip) => View} */
function slip({ moveName, moment }, choice) {
  const { round, dice: faces, chosen, best, cost } = choice;
  const when = moment(choice);
  return h(
    "li.slip",
    h("p.row", h("span.grow", _("Round %(round)s", { round }), when && [" · ", when]), h("b", signed(-cost))),
    h(
      "dl",
      h("dt", _("Dice")),
      h("dd.move", dice(faces)),
      h("dt", _("Played")),
      h("dd", moveName(chosen)),
      h("dt", _("Better")),
      h("dd", moveName(best)),
    ),
  );
}

/** @param {number} points */
const inTenths = (points) => Math.round(points * 10);

/**
 * The figures as they are shown, to a tenth. Luck takes up the rounding, so that they add up to the total.
 * @type {(expected: number, account: Account) => Record<"expected" | "luck" | "choices" | "unplayed", number>}
 */
function rounded(exactlyExpected, account) {
  const [expected, choices, unplayed] = [exactlyExpected, account.choices, account.unplayed ?? 0].map(
    inTenths,
  );
  const luck = inTenths(account.total) - expected - choices + unplayed;
  return { expected: expected / 10, luck: luck / 10, choices: choices / 10, unplayed: unplayed / 10 };
}

/** @type {(wording: Wording, players: Named[], seat: number, review: Review) => View} */
function account(wording, players, seat, review) {
  const { total, costliest, judged, turns: played, turns_seen: seen } = review.players[seat];
  const own = review.players[seat];
  const { expected, luck, choices, unplayed } = rounded(own.expected ?? review.expected, own);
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
    seen < played &&
      judged > 0 &&
      h("p.muted", _("With photos or typing, a hold is seen only if its dice were tapped.")),
    costliest.length > 0
      ? [
          h("h4.eyebrow", _("Costliest choices")),
          h(
            "ol",
            costliest.map((each) => slip(wording, each)),
          ),
        ]
      : judged > 0 &&
          h("p.chip.good", seen < played ? _("No mistake was seen.") : _("Not one point thrown away.")),
  );
}

/** Nothing, if no choice was seen. @type {(players: Named[], review: Review | null, wording: Wording) => View} */
export const luckAndChoices = (players, review, wording) =>
  review?.players.some(({ judged }) => judged > 0) && [
    h("h2", _("Luck or skill?")),
    h(
      "ul.cards",
      players.map((_player, seat) => account(wording, players, seat, review)),
    ),
  ];
