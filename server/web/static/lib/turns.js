// What everyone did, round by round: in a recap, and from the menu.

import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { firstName } from "./names.js";
import { avatar, dice, icon } from "./pieces.js";

/**
 * A card for each run of entries from one round, under its number.
 * @type {<Entry extends { round: number }>(entries: Entry[], line: (entry: Entry) => View) => View[]}
 */
export function roundCards(entries, line) {
  const starts = [...entries.keys()].filter((index) => entries[index].round !== entries[index - 1]?.round);
  return starts.map((start, index) =>
    h(
      "li.card.round",
      h("h3.eyebrow", _("Round %(round)s", entries[start])),
      h("ol", entries.slice(start, starts[index + 1]).map(line)),
    ),
  );
}

/** Those cards as a part of a recap, if there are any. @param {View[]} cards */
export const roundByRound = (cards) =>
  cards.length > 0 && [h("h2", _("Round by round")), h("ol.cards.rounds", cards)];

/** `outcome` says what became of the turn. @type {(players: Player[], turn: OpenTurn, outcome: string | false) => View} */
export function turnLine(players, { seat, throws, points, edited }, outcome) {
  const thrown = throws.map(({ held, dice: faces }, index) =>
    h("li", index > 0 && held.length > 0 && [h("span.kept-dice", dice(held)), icon("arrow")], dice(faces)),
  );
  const remarks = [
    outcome,
    edited && _("changed later"),
    throws.some((each) => each.on_screen) && _("rolled on a screen"),
  ];
  return h(
    "li.sheet-turn",
    h(
      "p.row",
      avatar(players[seat], players[seat].id),
      firstName(players[seat], players),
      h("span.grow.muted", remarks.filter(Boolean).join(" · ")),
      h("b", points),
    ),
    thrown.length > 0 && h("ol.thrown-dice", thrown),
  );
}
