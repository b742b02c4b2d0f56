// Hints on a score sheet.

import { _, decimal } from "../../lib/i18n.js";
import { hints } from "../../table/hints.js";
import { table } from "../../table/table.js";
import { moveName } from "./words.js";

/** What a hint is about. Holding dice, which is how one follows it, does not change that. */
function position() {
  const game = /** @type {Yacht | null} */ (table.game);
  return JSON.stringify([
    game?.id,
    game?.turn,
    game?.throws,
    game?.dice,
    game?.players[game.turn ?? 0].boxes,
  ]);
}

const { askButton, bestMoves } = hints(position);

/** @param {Yacht} game */
export const hintButton = ({ options, actions }) =>
  actions.includes("score") && Object.keys(options).length > 0 && askButton();

/** @param {Yacht} game */
export const advice = ({ sheet }) =>
  bestMoves(_("Likely total"), ({ move, expected }) => [moveName(sheet, move), decimal(expected)]);
