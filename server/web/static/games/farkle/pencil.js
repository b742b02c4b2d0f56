// Writing points down by hand: for a turn whose dice the table was not told, and to change any turn.

import { askForMove, openDialog } from "../../lib/dialog.js";
import { h, range } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";
import { button, icon } from "../../lib/pieces.js";
import { reactive } from "../../lib/signals.js";

const STEP = 50;
const THOUSANDS = [1000, 2000, 3000, 4000];
const MOST_THOUSANDS = 99_000;

/** The thousands that were tapped, and the turn that they were tapped for. */
const added = reactive({ points: 0, subject: "" });

/**
 * One tap gives up to 950, and two up to 4950. Further thousands add up.
 * @type {(subject: string, least: number, choose: (points: number) => unknown) => View}
 */
export function pointsPad(subject, least, choose) {
  const base = added.subject === subject ? added.points : 0;
  /** @param {number} points */
  const setBase = (points) => Object.assign(added, { points: Math.min(points, MOST_THOUSANDS), subject });
  const values = range(1000 / STEP).map((index) => {
    const points = base + index * STEP;
    return button(points || _("Farkle"), () => choose(points), {
      class: { bust: points === 0 },
      disabled: points > 0 && points < least,
    });
  });
  return h(
    "div.points-pad",
    { role: "group", "aria-label": _("Points"), class: { raised: base > 0 } },
    values,
    THOUSANDS.map((more) =>
      button(`+${more}`, () => setBase(base + more), { class: { thousands: true }, "data-once": "" }),
    ),
    button(icon("close"), () => setBase(0), {
      class: { thousands: true },
      disabled: base === 0,
      "aria-label": _("Start again"),
    }),
  );
}

/** @type {(title: string, least: number, target: MoveTarget, move: [string, object]) => void} */
export function askPoints(title, least, target, [type, details]) {
  added.subject = "";
  askForMove(title, target, (send) =>
    pointsPad(title, least, (points) => send(type, { ...details, points })),
  );
}

/** Lists a player's turns. A tap on one changes it. @type {(scores: FarkleScores, seat: number, target: MoveTarget) => void} */
export function changeTurns({ players, rules }, seat, target) {
  const { name } = briefly(players, seat);
  const { turns } = players[seat];
  const choices = turns.map((points, index) => {
    const round = index + 1;
    const least = turns.slice(0, index).some(Boolean) ? rules.minimum : Math.max(rules.minimum, rules.entry);
    const title = _("%(name)s, round %(round)s: %(points)s", { name, round, points });
    return button(
      [h("small", round), points || "–"],
      () => askPoints(title, least, target, ["edit", { seat, round }]),
      { "aria-label": title },
    );
  });
  const view = () => [h("p.muted", _("Tap a turn to change it.")), h("div.past-turns", choices)];
  openDialog(name, view, { isCurrent: target.isCurrent });
}
