// What the game's values and moments are called.

import { _, ngettext } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";

/** @type {Record<number, string | undefined>} */
const BAS_NAMES = {
  11: _("Bas of ones"),
  22: _("Bas of twos"),
  33: _("Bas of threes"),
  44: _("Bas of fours"),
  55: _("Bas of fives"),
  66: _("Bas of sixes"),
};

/** @param {number} value */
export const basName = (value) => BAS_NAMES[value];
/** @param {number} value */
export const valueName = (value) => basName(value) ?? value;
/** @param {number} value */
export const facesOf = (value) => [Math.floor(value / 10), value % 10];

/** @param {boolean} truthful */
export const verdict = (truthful) => (truthful ? _("True!") : _("Bluff!"));

/** @param {KockaBas} game */
export const doubts = (game) => _("%(name)s doubts!", briefly(game.players, game.turn ?? 0));

/** @type {(game: KockaBas, seat: number, points: number) => string} */
export function loses({ players, rules }, seat, points) {
  const loser = briefly(players, seat);
  return rules.scoring === "lives"
    ? ngettext("%(name)s loses %(count)s life.", "%(name)s loses %(count)s lives.", points, loser)
    : ngettext("%(name)s gets %(count)s fault.", "%(name)s gets %(count)s faults.", points, loser);
}

/** @type {(game: KockaBas, reveal: BasReveal) => string} */
export const penalty = (game, { loser, points }) =>
  game.players[loser].status === "out"
    ? _("%(name)s is out.", briefly(game.players, loser))
    : loses(game, loser, points);
