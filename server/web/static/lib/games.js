// The games, by kind: what /api/kinds says of each, and its `Family` (see types.d.ts).

import { _ } from "./i18n.js";

/** @typedef {Kind & Family & ReturnType<Family["describe"]>} KnownGame */

/** Empty until load-games.js has filled it. @type {Record<string, KnownGame>} */
export const games = {};

/** @param {Kind} kind */
export const playerRange = ({ min_players: least, max_players: most }) =>
  _("%(least)s to %(most)s players", { least, most });

export const COMPUTER_NAMES = { casual: "Robi", perfect: "Ada" };

/** @param {Level} level */
export const levelName = (level) => ({ casual: _("Casual computer"), perfect: _("Perfect computer") })[level];
