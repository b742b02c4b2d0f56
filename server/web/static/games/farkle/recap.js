// After the game, or from the menu: the totals, the review, and every turn.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { firstName } from "../../lib/names.js";
import { avatar, dice, icon } from "../../lib/pieces.js";
import { luckAndChoices } from "../../lib/review.js";
import { changeTurns } from "./pencil.js";
import { race } from "./scores.js";
import { moveName } from "./words.js";

/** @type {(columns: FarklePlayer[], turn: FarkleTurn) => View} */
function line(columns, { seat, throws, points, edited }) {
  const thrown = throws.map(({ held, dice: faces }) =>
    h("li", held.length > 0 && [h("span.kept-dice", dice(held)), icon("arrow")], dice(faces)),
  );
  const remarks = [
    points === 0 && _("Farkle"),
    edited && _("changed later"),
    throws.some((each) => each.on_screen) && _("rolled on a screen"),
  ];
  return h(
    "li.sheet-turn",
    h(
      "p.row",
      avatar(columns[seat], columns[seat].id),
      firstName(columns[seat], columns),
      h("span.grow.muted", remarks.filter(Boolean).join(" · ")),
      h("b", points),
    ),
    thrown.length > 0 && h("ol.thrown-dice", thrown),
  );
}

/** Each run of turns from one round, under its number. @param {StoredFarkle} record */
export function turns({ turns: all, columns }) {
  const starts = [...all.keys()].filter((index) => all[index].round !== all[index - 1]?.round);
  return starts.map((start, index) =>
    h(
      "li.card.round",
      h("h3.eyebrow", _("Round %(round)s", all[start])),
      h(
        "ol",
        all.slice(start, starts[index + 1]).map((turn) => line(columns, turn)),
      ),
    ),
  );
}

/** @type {(record: StoredFarkle, putRight: PutRight) => View} */
export function report(record, putRight) {
  const scores = { ...record, players: record.columns };
  const rounds = turns(record);
  return [
    h("p.muted", _("Tap a player to change one of their turns.")),
    race(scores, (seat) => changeTurns(scores, seat, { send: putRight })),
    luckAndChoices(record.players, record.review, {
      moveName,
      moment: ({ aside_points: points }) => Boolean(points) && _("%(points)s set aside", { points }),
    }),
    rounds.length > 0 && [h("h2", _("Round by round")), h("ol.cards.rounds", rounds)],
  ];
}
