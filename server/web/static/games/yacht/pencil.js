// Writing on the sheet by hand: the points of a turn whose dice the table was not told, and any change.

import { askForMove, closeDialog } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";
import { button, dice } from "../../lib/pieces.js";
import { reactive } from "../../lib/signals.js";

/** @typedef {{ points: number, joker: boolean }} Value */

/** What a box can hold for this player. A value that may be a joker is there twice. @type {(sheet: Sheet, box: Box, player: SheetColumn) => Value[]} */
function valuesOf(sheet, { key, values, five_alike: fiveAlike }, player) {
  const jokers = player.jokers[key] ?? [];
  // A free joker always takes the most, so lesser values of five alike are gone too.
  /** @param {number} points */
  const isReplaced = (points) => (sheet.free_joker ? jokers.length > 0 : jokers.includes(points));
  const usual = values.filter((points) => !(isReplaced(points) && fiveAlike.includes(points)));
  return [
    ...usual.map((points) => ({ points, joker: false })),
    ...jokers.map((points) => ({ points, joker: true })),
  ];
}

/** @type {(sheet: Sheet, box: Box, player: SheetColumn, choose: (value: Value) => unknown) => View} */
function valueGrid(sheet, box, player, choose) {
  const entry = player.entries.find((each) => each.box === box.key);
  const hadJoker = Boolean(
    entry?.five_alike && player.jokers[box.key]?.includes(player.boxes[box.key] ?? -1),
  );
  const choices = valuesOf(sheet, box, player).map((value) => {
    const { points, joker } = value;
    const isWritten = points === player.boxes[box.key] && joker === hadJoker;
    return button(
      [points || "–", joker && h("small", `+${sheet.extra}`)],
      isWritten ? closeDialog : () => choose(value),
      {
        class: { joker },
        "aria-pressed": entry && isWritten,
        "aria-label": joker
          ? _("%(points)s, as a joker with %(extra)s more", { points, extra: sheet.extra })
          : points,
      },
    );
  });
  return h(
    "div.point-choices",
    { role: "group", "aria-label": _(box.title), class: { few: choices.length < 4 } },
    choices,
  );
}

/** @type {(scores: Scores, seat: number, box: Box) => string} */
const heading = ({ players }, seat, box) => `${briefly(players, seat).name}: ${_(box.title)}`;

/** @type {(scores: Scores, seat: number, box: Box, target: MoveTarget) => void} */
export const fillBox = (scores, seat, box, target) =>
  askForMove(heading(scores, seat, box), target, (send) =>
    valueGrid(scores.sheet, box, scores.players[seat], (value) => send("score", { box: box.key, ...value })),
  );

/** @type {(scores: Scores, seat: number, box: Box, target: MoveTarget) => void} */
export function changeBox(scores, seat, box, target) {
  const { sheet } = scores;
  const player = scores.players[seat];
  const faces = player.entries.find((entry) => entry.box === box.key)?.dice ?? [];
  const open = sheet.boxes.filter(({ key }) => player.boxes[key] === null);
  const move = reactive({ to: /** @type {Box | null} */ (null) });

  askForMove(heading(scores, seat, box), target, (send) => {
    /** @param {object} changes */
    const edit = (changes) => send("edit", { seat, box: box.key, ...changes });
    /** Known dice score themselves in the new box. @param {Box} to */
    const moveTo = (to) => (faces.length > 0 ? edit({ to: to.key }) : Object.assign(move, { to }));
    const { to } = move;
    if (to) {
      return [
        h("h3.eyebrow", _("Move it to %(box)s, as", { box: _(to.title) })),
        valueGrid(sheet, to, { ...player, jokers: {} }, (value) => edit({ to: to.key, ...value })),
      ];
    }
    return [
      faces.length > 0 && h("p.move", dice(faces)),
      h("h3.eyebrow", _("Change it to")),
      valueGrid(sheet, box, player, edit),
      open.length > 0 && [
        h("h3.eyebrow", _("Or move it to")),
        h(
          "div.other-boxes",
          open.map((other) => button(_(other.title), () => moveTo(other))),
        ),
      ],
    ];
  });
}
