// The race to the target: a row for each player, which opens their turns.

import { h, unseen } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { firstName } from "../../lib/names.js";
import { avatar, icon, seatColour } from "../../lib/pieces.js";

const TURNS_SHOWN = 3;

/** Brings a row into the list's view, and moves nothing else. @param {HTMLElement | null} row */
function keepInView(row) {
  // A new row has no parent until the drawing is done.
  queueMicrotask(() => {
    const list = row?.parentElement;
    if (list) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  });
}

/** @type {(scores: FarkleScores, seat: number, change: (seat: number) => void) => View} */
function row({ players, rules, turn, winners }, seat, change) {
  const player = players[seat];
  const { id, turns, status } = player;
  const total = winners.length > 0 ? player.counted : player.total;
  const recent = turns.slice(-TURNS_SHOWN).map((points) => h("span", points || "–"));
  return h(
    "li",
    {
      key: id,
      ref: seat === turn ? keepInView : undefined,
      "aria-current": seat === turn,
      class: { left: status === "left" },
      style: { ...seatColour(id), "--share": Math.min(1, total / rules.target) },
    },
    h(
      "button.racer",
      { type: "button", disabled: turns.length === 0, onclick: () => change(seat) },
      avatar(player, id),
      firstName(player, players),
      winners.includes(seat) && [icon("crown"), unseen(_("Winner"))],
      h("span.recent", status === "left" ? h("span", _("Left")) : recent),
      h("b.total", total),
    ),
  );
}

/** @type {(scores: FarkleScores, change: (seat: number) => void) => View} */
export const race = (scores, change) =>
  h(
    "ol.race",
    { "aria-label": _("Players"), style: { "--players": scores.players.length } },
    scores.players.map((_player, seat) => row(scores, seat, change)),
  );
