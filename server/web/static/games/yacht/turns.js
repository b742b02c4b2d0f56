// What everyone did, turn by turn.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { firstName } from "../../lib/names.js";
import { avatar, dice, icon } from "../../lib/pieces.js";
import { boxName } from "./words.js";

/** @type {(record: StoredYacht, turn: SheetTurn) => View} */
function line({ columns, sheet }, { seat, throws, box, points, edited }) {
  const thrown = throws.map(({ held, dice: faces }, index) =>
    h("li", index > 0 && held.length > 0 && [h("span.kept-dice", dice(held)), icon("arrow")], dice(faces)),
  );
  const remarks = [
    edited && _("changed later"),
    throws.some((each) => each.on_screen) && _("rolled on a screen"),
  ];
  return h(
    "li.sheet-turn",
    h(
      "p.row",
      avatar(columns[seat], columns[seat].id),
      firstName(columns[seat], columns),
      h("span.grow.muted", [boxName(sheet, box), ...remarks].filter(Boolean).join(" · ")),
      h("b", points),
    ),
    thrown.length > 0 && h("ol.thrown-dice", thrown),
  );
}

/** Each run of turns from one round, under its number. @param {StoredYacht} record */
export function turns(record) {
  const starts = [...record.turns.keys()].filter(
    (index) => record.turns[index].round !== record.turns[index - 1]?.round,
  );
  return starts.map((start, index) =>
    h(
      "li.card.round",
      h("h3.eyebrow", _("Round %(round)s", record.turns[start])),
      h(
        "ol",
        record.turns.slice(start, starts[index + 1]).map((turn) => line(record, turn)),
      ),
    ),
  );
}
