// Fills in `games`. It is apart from games.js, which the families themselves import.
//
// The families come by a static import, and a page has one entry module. Before Safari 27, WebKit runs a
// module too early when two loads at once share one that awaits at its top level, and the page stays blank.

import families from "/families.js";
import { load } from "./api.js";
import { games } from "./games.js";
import { _ } from "./i18n.js";

/** Each page that shows a game calls this first. */
export async function loadGames() {
  /** @type {{ kinds: Kind[] }} */
  const { kinds } = await load("/api/kinds");
  for (const kind of kinds) {
    const family = families[kind.family];
    games[kind.kind] = { ...kind, title: _(kind.title), ...family, ...family.describe(kind.kind, kind) };
  }
}
