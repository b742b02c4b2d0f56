// The games, by kind: what /api/kinds says of each, and the default export of games/<kind>/game.js.
// That module is all that the pages know of a game:
//
//   blurb, emblem        A sentence and some faces, for choosing it
//   diceCount            How many faces a typed throw has
//   status(game)         Short texts for the header
//   view(game)           The scoreboard; game.css lays it out for `.wide` and `.narrow` screens
//   call(game, change)   What the caller and screen readers say of a change, if anything
//   suspense(old, game, change)  Optional: what to show for a beat before `game`
//   menu(game)           Optional: its own entries in the menu
//   report(record)       Its part of the recap page
//   columns              Its own columns in the standings: [heading, row => text]
//   demo                 For the simulated table: `players`, `secret`, `tip(game)` and `shown(game)`

import { get } from "./api.js";
import { _ } from "./i18n.js";

const load = async (kind) => {
  const { default: module } = await import(`../games/${kind.kind}/game.js`);
  return [kind.kind, { ...kind, title: _(kind.title), ...module }];
};

export const games = {};

/** Each page calls this first. Awaiting it here would never end, as the games import this module. */
export async function loadGames() {
  const { kinds } = await get("/api/kinds");
  Object.assign(games, Object.fromEntries(await Promise.all(kinds.map(load))));
}
