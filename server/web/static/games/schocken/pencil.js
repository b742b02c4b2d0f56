// What a tap on a player can mean: that they lost a round, or that their dice were misread.

import { closeDialog, openDialog } from "../../lib/dialog.js";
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

/** Once the stock is empty, one tap says both who pays and how much. @type {(game: Schocken, seat: number, hand?: SchockenHand) => void} */
export function askAbout(game, seat, hand) {
  const { players, rules, stock } = game;
  const most = rules.jule ? 7 : 6;
  let isAnswered = false;
  /** @type {(chips: number, winner?: number) => Promise<void>} */
  async function lose(chips, winner) {
    if (isAnswered) return;
    isAnswered = true;
    if (!(await answer("lose", { seat, chips, winner }))) closeDialog();
  }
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
  const view = () => [
    players[seat].status === "playing" && [
      stock > 0 ? amounts(_("Chips from the stock"), most) : payers.map(paidBy),
      button(_("Schock-aus: all the chips"), () => lose(rules.chips)),
    ],
    faces && button(_("Correct the dice"), () => correct(game, seat, faces), { class: { quiet: true } }),
  ];
  openDialog(_("%(name)s lost the round", briefly(players, seat)), view, {
    isCurrent: untilNextMove(),
    isAnswered: () => isAnswered,
  });
}
