// The score sheet, on the table and in the recap.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { avatar, icon, keycap, playerName } from "../../lib/pieces.js";
import { BOX_NAMES } from "./words.js";

const BOXES_PER_KEY = 6;
const MOST_COLUMNS_ON_A_PHONE = 3;

/** `score(box)` makes the sheet live: open boxes offer their points, and each shows its panel buttons. */
export function sheet(game, { score, pressed = [] } = {}) {
  const { players, winners, turn = null, options = {}, last_score: last } = game;
  const column = (seat, flags) => ({
    class: { turn: seat === turn, other: turn !== null && seat !== turn, ...flags },
  });

  function cell(box, seat) {
    const written = players[seat].boxes[box];
    if (seat !== turn || !(box in options)) {
      return h(
        "td",
        column(seat, { zero: written === 0, latest: last?.seat === seat && last.box === box }),
        written,
      );
    }
    const label = `${_("Score %(box)s", { box: BOX_NAMES[box] })}: ${options[box]}`;
    const offer = {
      type: "button",
      "aria-label": label,
      class: { zero: !options[box] },
      onclick: () => score(box),
    };
    return h("td", column(seat), h("button.option", offer, "+", options[box]));
  }

  function row(box, index) {
    const key = index < BOXES_PER_KEY ? "ok" : "doubt";
    const open = turn === null || players[turn].boxes[box] === null;
    const number = (index % BOXES_PER_KEY) + 1;
    const keys =
      score &&
      h("span.on-panel", number === 1 && h("span.band", keycap(key)), h("span.number", keycap(number)));
    return h(
      "tr",
      { class: { used: !open, armed: open && pressed[0] === key }, "data-box": box },
      h("th", { scope: "row" }, h("div", keys, BOX_NAMES[box])),
      players.map((_player, seat) => cell(box, seat)),
    );
  }

  const heading = ({ name }, seat) =>
    h(
      "th",
      { scope: "col", "aria-current": seat === turn, ...column(seat) },
      h("div", avatar(name, seat), playerName(name)),
    );
  const total = (player, seat) =>
    h("td", column(seat), winners.includes(seat) && icon("crown"), player.total ?? player.score);
  return h(
    "div.sheet",
    { class: { crowded: players.length > MOST_COLUMNS_ON_A_PHONE }, style: { "--players": players.length } },
    h(
      "table",
      { "aria-label": _("Score sheet") },
      h("thead", h("tr", h("td"), players.map(heading))),
      h("tbody", Object.keys(BOX_NAMES).map(row)),
      h("tfoot", h("tr", h("th", { scope: "row" }, _("Total")), players.map(total))),
    ),
  );
}
