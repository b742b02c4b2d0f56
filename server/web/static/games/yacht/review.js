// After the game: each total split into luck and choices, and the choices that cost most.

import { h } from "../../lib/dom.js";
import { _, decimal, signed } from "../../lib/i18n.js";
import { avatar, dice, playerName } from "../../lib/pieces.js";
import { sheet } from "./sheet.js";
import { moveName, throwNumber } from "./words.js";

const slip = ({ round, throw: number, dice: faces, chosen, best, cost }) =>
  h(
    "li.slip",
    h(
      "p.row",
      h("span.grow", _("Round %(round)s", { round }), " · ", throwNumber(number)),
      h("b", signed(-cost)),
    ),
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

function account({ name }, seat, review) {
  const { total, luck, choices, unplayed, costliest } = review.players[seat];
  const largest = Math.max(
    1,
    ...review.players.flatMap((player) => [Math.abs(player.luck), -player.choices]),
  );
  const share = (label, points) => [
    h("dt", label),
    h(
      "dd.swing",
      { class: { down: points < 0 }, style: { "--share": Math.abs(points) / largest } },
      h("i"),
      signed(points),
    ),
  ];
  return h(
    "li.card.stack.account",
    h("h3", avatar(name, seat), playerName(name), h("b", total)),
    h(
      "dl",
      h("dt", _("Perfect play averages")),
      h("dd", decimal(review.expected)),
      share(_("Luck"), luck),
      share(_("Choices"), choices),
      unplayed > 0 && [h("dt", _("Boxes left open")), h("dd", signed(-unplayed))],
    ),
    costliest.length > 0
      ? [h("h4.eyebrow", _("Costliest choices")), h("ol", costliest.map(slip))]
      : h("p.chip.good", _("Not one point thrown away.")),
  );
}

export const report = (record) => [
  record.review && [
    h("h2", _("Luck or skill?")),
    h(
      "ul.cards",
      record.players.map((player, seat) => account(player, seat, record.review)),
    ),
  ],
  h("h2", _("Score sheet")),
  sheet(record),
];
