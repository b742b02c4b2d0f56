// What the game's values and moments are called.

import { termOf } from "../../lib/games.js";
import { _, ngettext } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";

/** @import { Variant } from "../../lib/games.js" */

/** The same terms as in kocka_bas/news.py. @type {Record<number, string | undefined>} */
const BAS_NAMES = {
  11: "Bas of ones",
  22: "Bas of twos",
  33: "Bas of threes",
  44: "Bas of fours",
  55: "Bas of fives",
  66: "Bas of sixes",
};

/** @type {(game: Variant, value: number) => string | undefined} */
export const basName = (game, value) => BAS_NAMES[value] && termOf(game, BAS_NAMES[value]);
/** @type {(game: Variant, value: number) => string | number} */
export const valueName = (game, value) => basName(game, value) ?? value;
/** @param {number} value */
export const facesOf = (value) => [Math.floor(value / 10), value % 10];

/** @param {boolean} truthful */
export const verdict = (truthful) => (truthful ? _("True!") : _("Bluff!"));

/** @param {KockaBas} game */
export const doubts = (game) => _("%(name)s doubts!", briefly(game.players, game.turn ?? 0));

/** What a round can cost. @param {Pick<KockaBas, "rules">} game */
export const costs = ({ rules }) => [...new Set([1, rules.loss_on_21])];

/** @type {(game: Pick<KockaBas, "rules"> & { players: Named[] }, seat: number, points: number) => string} */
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
