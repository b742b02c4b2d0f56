// What a tap on a player can mean: that they lost a round, or that their dice were misread.

import { askForMove } from "../../lib/dialog.js";
import { h, range } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";
import { button } from "../../lib/pieces.js";
import { askFaces } from "../../table/faces.js";
import { answer, untilNextMove } from "../../table/table.js";
import { chipCount } from "./words.js";

/** @type {(game: Schocken, seat: number, faces: number[]) => void} */
const correct = ({ players }, seat, faces) =>
  askFaces({
    title: _("Correct the dice"),
    player: players[seat],
    faces,
    isCurrent: untilNextMove(),
    send: (right) => answer("correct", { faces: right, seat }),
  });

/**
 * Once the stock is empty, one tap says both who pays and how much.
 * @type {(game: Schocken, seat: number, hand: SchockenHand | undefined, send: SendMove) => View}
 */
function choices(game, seat, hand, send) {
  const { players, rules, stock } = game;
  const most = rules.jule ? 7 : 6;
  /** @type {(chips: number, winner?: number) => unknown} */
  const lose = (chips, winner) => send("lose", { seat, chips, winner });
  /** @type {(title: string, count: number, winner?: number) => View} */
  const amounts = (title, count, winner) =>
    h(
      "div.amounts",
      { role: "group", "aria-label": title },
      h("p.muted", title),
      range(count, 1).map((chips) =>
        button(chips, () => lose(chips, winner), {
          class: { primary: true },
          "aria-label": chipCount(chips),
        }),
      ),
    );
  const payers = [...players.keys()].filter((other) => other !== seat && players[other].chips > 0);
  /** @param {number} payer */
  const paidBy = (payer) =>
    amounts(_("Chips from %(name)s", briefly(players, payer)), Math.min(most, players[payer].chips), payer);
  const faces = !players[seat].computer && !hand?.on_screen && hand?.faces;
  return [
    players[seat].status === "playing" && [
      stock > 0 ? amounts(_("Chips from the stock"), most) : payers.map(paidBy),
      button(_("Schock-aus: all the chips"), () => lose(rules.chips)),
    ],
    faces && button(_("Correct the dice"), () => correct(game, seat, faces), { class: { quiet: true } }),
  ];
}

/** @type {(game: Schocken, seat: number, hand?: SchockenHand) => void} */
export function askAbout(game, seat, hand) {
  const title = _("%(name)s lost the round", briefly(game.players, seat));
  askForMove(title, { send: answer, isCurrent: untilNextMove() }, (send) => choices(game, seat, hand, send));
}
