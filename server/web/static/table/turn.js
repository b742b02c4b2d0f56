// What the games' pages share of the turn being played: holding dice, and hurrying the computers.

import { queue } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { button, icon } from "../lib/pieces.js";
import { answer, can, seenVersion, send, table } from "./table.js";

/** @typedef {Game & { dice: number[], held_positions: number[] }} GameWithPositions */

const inOrder = queue();

/**
 * Each hold names all the held dice, so a quick tap must wait for the answer to the one before. It is dropped
 * if `throwOf` tells another throw by then.
 * @type {<G extends Game>(tapped: G, throwOf: (game: G) => string, holdIn: (game: G) => object) => void}
 */
export function hold(tapped, throwOf, holdIn) {
  inOrder(() => {
    const game = /** @type {typeof tapped | null} */ (table.game);
    return game && throwOf(game) === throwOf(tapped) && answer("hold", holdIn(game), seenVersion());
  });
}

/**
 * Holds or releases the die at this position.
 * @type {<G extends GameWithPositions>(tapped: G, throwOf: (game: G) => string, position: number) => void}
 */
export function toggleHold(tapped, throwOf, position) {
  const wanted = !tapped.held_positions.includes(position);
  hold(tapped, throwOf, ({ dice, held_positions: held }) => {
    const positions = [...dice.keys()].filter((index) =>
      index === position ? wanted : held.includes(index),
    );
    return { positions, faces: positions.map((index) => dice[index]) };
  });
}

/** Lets the computers play without their pauses, until it is a person's turn. */
export const hurryButton = () =>
  can("hurry") &&
  button([icon("onward"), _("Hurry")], () => send("/api/actions", { type: "hurry" }), { key: "hurry" });
