// What the games' pages share of the turn being played: holding dice, the panel's presses, and Hurry.

import { queue } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, icon, keycap } from "../lib/pieces.js";
import { answer, can, seenVersion, send, table } from "./table.js";

/** @typedef {Game & { dice: number[], held_positions: number[] }} GameWithPositions */

const inOrder = queue();

/** Tells one throw from the next, in a game whose dice cannot be turned. @param {(Game & { throws: number, dice: number[] }) | null} game */
export const throwOf = (game) => [game?.id, game?.round, game?.turn, game?.throws, game?.dice].join();

/**
 * Each hold names all the held dice, so a quick tap must wait for the answer to the one before. It is dropped
 * if `which` tells another throw by then.
 * @type {<G extends Game>(tapped: G, which: (game: G) => string, holdIn: (game: G) => object) => void}
 */
export function hold(tapped, which, holdIn) {
  inOrder(() => {
    const game = /** @type {typeof tapped | null} */ (table.game);
    return game && which(game) === which(tapped) && answer("hold", holdIn(game), seenVersion());
  });
}

/**
 * Holds or releases the die at this position.
 * @type {<G extends GameWithPositions>(tapped: G, which: (game: G) => string, position: number) => void}
 */
export function toggleHold(tapped, which, position) {
  const wanted = !tapped.held_positions.includes(position);
  hold(tapped, which, ({ dice, held_positions: held }) => {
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

/** The panel's buttons that were pressed towards a move that is not complete yet. */
export function pressedKeys() {
  const { pressed } = table.state;
  return pressed.length > 0 && h("span.legend.pressed", pressed.map(keycap), keycap("?"));
}
