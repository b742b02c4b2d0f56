// The page /overlay: a score strip for any game. It follows the table as the scoreboard does, suspense and all.

import { byId, h, unseen } from "../lib/dom.js";
import { titleOf } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { firstName } from "../lib/names.js";
import { icon } from "../lib/pieces.js";
import { mount } from "../lib/signals.js";
import { table } from "../table/table.js";
import { startFollowing } from "../table/updates.js";

/** @type {(game: Game, player: Player, seat: number) => View} */
function entry({ players, turn, winners, score_field: field }, player, seat) {
  const score = /** @type {Player & Record<string, number>} */ (player)[field.key];
  const won = winners.includes(seat);
  return h(
    "li.strip-player",
    {
      key: player.id,
      "aria-current": seat === turn,
      class: { won, away: player.status !== "playing" && !won },
    },
    won && [icon("crown"), unseen(_("Winner"))],
    firstName(player, players),
    h("b.strip-score", { key: score }, score),
  );
}

/** @param {Game} game */
const strip = (game) => [
  table.news && h("p.strip-news", table.news),
  h(
    "ol.strip",
    { "aria-label": _("Players") },
    h("li.strip-title", h("b", titleOf(game)), h("span.muted", _(game.score_field.title))),
    game.players.map((player, seat) => entry(game, player, seat)),
  ),
];

// Scores that may be stale are worse on a stream than none.
mount(byId("screen"), () => table.connected && table.game && strip(table.game));
await loadGames();
startFollowing();
