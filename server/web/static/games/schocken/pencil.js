// What a tap on a player can mean: that they lost a round, or that their dice were misread.

import { askForMove } from "../../lib/dialog.js";
import { h, range } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";
import { button } from "../../lib/pieces.js";
import { askFaces } from "../../table/faces.js";
import { earlierRoundsButton } from "../../table/menu.js";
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
 * The chips that a loser may take. Once the stock is empty, one tap says both who pays and how much.
 * `holdings` are then the most that each other seat can pay, and before that null.
 * @type {(game: { players: Named[], rules: Schocken["rules"] }, holdings: number[] | null, send: (details: object) => unknown) => View}
 */
export function chipChoices({ players, rules }, holdings, send) {
  const most = rules.jule ? 7 : 6;
  /** @type {(title: string, count: number, winner?: number) => View} */
  const amounts = (title, count, winner) =>
    h(
      "div.amounts",
      { role: "group", "aria-label": title },
      h("p.muted", title),
      range(count, 1).map((chips) =>
        button(chips, () => send({ chips, winner }), {
          class: { primary: true },
          "aria-label": chipCount(chips),
        }),
      ),
    );
  /** @type {(chips: number, payer: number) => View} */
  const paidBy = (chips, payer) =>
    chips > 0 && amounts(_("Chips from %(name)s", briefly(players, payer)), Math.min(most, chips), payer);
  return [
    holdings ? holdings.map(paidBy) : amounts(_("Chips from the stock"), most),
    button(_("Schock-aus: all the chips"), () => send({ chips: rules.chips })),
  ];
}

/** @type {(game: Schocken, seat: number, hand?: SchockenHand) => void} */
export function askAbout(game, seat, hand) {
  const { players, stock } = game;
  const title = _("%(name)s lost the round", briefly(players, seat));
  const holdings = stock > 0 ? null : players.map(({ chips }, other) => (other === seat ? 0 : chips));
  const faces = !players[seat].computer && !hand?.on_screen && hand?.faces;
  askForMove(title, { send: answer, isCurrent: untilNextMove() }, (send) => [
    players[seat].status === "playing" &&
      chipChoices(game, holdings, (details) => send("lose", { seat, ...details })),
    faces && button(_("Correct the dice"), () => correct(game, seat, faces), { class: { quiet: true } }),
    earlierRoundsButton(game),
  ]);
}
