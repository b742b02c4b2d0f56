// What everyone did, round by round: in a recap, and from the menu.

import { askForMove } from "./dialog.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { firstName } from "./names.js";
import { avatar, button, dice, icon } from "./pieces.js";
import { reactive } from "./signals.js";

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

/** @typedef {(seat: number, edit: (details: object) => unknown) => View} AskLoss Asks how much that seat lost. */

/**
 * The button beside a round that was only written down, which gives it another loser or strikes it out.
 * @type {(players: Named[], lost: { round: number, loser: number }, target: MoveTarget, askLoss?: AskLoss) => View}
 */
export function changeRoundButton(players, { round, loser }, target, askLoss) {
  function ask() {
    const chosen = reactive({ seat: /** @type {number | null} */ (null) });
    askForMove(_("Who lost round %(round)s?", { round }), target, (send) => {
      /** @param {object} details */
      const edit = (details) => send("edit", { round, seat: chosen.seat, ...details });
      if (askLoss && chosen.seat !== null)
        return [h("p.whose", players[chosen.seat].name), askLoss(chosen.seat, edit)];
      /** @param {number} seat */
      const choose = (seat) => (askLoss ? Object.assign(chosen, { seat }) : edit({ seat }));
      const losers = players.map((player, seat) => button(firstName(player, players), () => choose(seat)));
      return [
        h("p.muted", _("Entered so far: %(name)s", players[loser])),
        h("div.losers", losers),
        button(_("Nobody: strike it out"), () => edit({ seat: null }), { class: { quiet: true } }),
      ];
    });
  }
  return button(_("Change"), ask, { "aria-label": _("Change round %(round)s", { round }) });
}
