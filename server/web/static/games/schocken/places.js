// Each player's place at the table: chips, lost halves, and the dice of this round.

import { h, range, unseen } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { firstName } from "../../lib/names.js";
import { avatar, dice } from "../../lib/pieces.js";
import { can } from "../../table/table.js";
import { askAbout } from "./pencil.js";
import { chipCount, throwCount, valueName } from "./words.js";

/** @param {number} count */
export const pile = (count) =>
  h(
    "span.pile",
    { role: "img", "aria-label": chipCount(count) },
    range(count).map((index) => h("i.coaster", { key: index })),
  );

/** A dark hand is a cup, beside the dice that were put out. @param {SchockenHand} hand */
export function handOnTable({ faces, out, value, throws, dark, unsure, on_screen: onScreen }) {
  const notes = [dark ? _("dark") : throwCount(throws), onScreen && _("rolled on a screen")];
  return h(
    "span.laid",
    faces ? dice([...faces].reverse()) : [dice(out), h("span.cup")],
    h(
      "span.called",
      value && h("b", valueName(value), unsure && "?"),
      h("small", notes.filter(Boolean).join(" · ")),
    ),
  );
}

/** The hands that lie on the table: this round's, or the last one's until somebody throws. @param {Schocken} game */
const lyingHands = ({ hands, result, result_stands: stands }) => (stands && result ? result.hands : hands);

/** @param {SchockenPlayer} player */
const lostHalves = ({ halves }) =>
  halves > 0 &&
  h(
    "span.lost-halves",
    { role: "img", "aria-label": ngettext("%(count)s half lost", "%(count)s halves lost", halves) },
    range(halves).map(() => h("i", "½")),
  );

/** On a phone a long list of players scrolls, and follows the turn. @param {Element | null} element */
const bringIntoView = (element) => element?.scrollIntoView({ block: "nearest" });

/** @type {(game: Schocken, seat: number) => View} */
function place(game, seat) {
  const { players, result, result_stands: stands } = game;
  const player = players[seat];
  const hand = lyingHands(game).find((each) => each.seat === seat);
  const isWorst = game.finished ? game.losers.includes(seat) : (stands ? result?.worst : game.worst) === seat;
  const away = { out: _("Safe"), left: _("Left") }[/** @type {string} */ (player.status)];
  const label = _("%(name)s lost the round", player);
  // Clockwise: along the far side of the table, and back along the near one.
  const far = Math.ceil(players.length / 2);
  const column = seat < far ? 1 + 2 * seat : 2 * (players.length - seat) - 1 + (players.length % 2);
  return h(
    "li.place",
    {
      key: player.id,
      "aria-current": seat === game.turn,
      ref: seat === game.turn ? bringIntoView : null,
      class: { away, worst: isWorst, near: seat >= far },
      style: { "--column": column },
    },
    h("span.who", avatar(player, player.id), firstName(player, players), lostHalves(player)),
    h("span.burden", away ?? [h("b", { "aria-hidden": true }, player.chips), pile(player.chips)]),
    hand && handOnTable(hand),
    isWorst && unseen(_("Worst")),
    can("lose") &&
      (player.status === "playing" || hand) &&
      h("button.cover", {
        type: "button",
        title: label,
        "aria-label": label,
        onclick: () => askAbout(game, seat, hand),
      }),
  );
}

/** @param {Schocken} game */
export const places = (game) =>
  h(
    "ol.places",
    {
      "aria-label": _("Players"),
      class: { crowded: game.players.length > 8 },
      style: { "--columns": 2 * Math.ceil(game.players.length / 2) },
    },
    game.players.map((_player, seat) => place(game, seat)),
  );
