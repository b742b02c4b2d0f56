// What an empty table shows.

import { access, invitation } from "../lib/access.js";
import { h } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { button, dice, link } from "../lib/pieces.js";
import { send } from "./table.js";

const isDemo = document.documentElement.classList.contains("demo");

export const startSample = ({ kind, demo }) => send("/api/games", { kind, players: demo.players });

function offer(game) {
  const primary = { class: { primary: true } };
  return h(
    "li.offer",
    h("div.emblem", { "aria-hidden": true }, dice(game.emblem)),
    h("h3", game.title),
    h("p", game.blurb),
    h("p.muted", _("%(least)s to %(most)s players", { least: game.min_players, most: game.max_players })),
    h(
      "div.row",
      isDemo
        ? button(_("Try %(game)s", { game: game.title }), () => startSample(game), primary)
        : link(_("Play %(game)s", { game: game.title }), `/new?kind=${game.kind}`, primary),
      link(_("How to play"), `/how/${game.kind}`),
    ),
  );
}

export const lobby = () =>
  h(
    "div.lobby",
    h("h2", _("Real dice. No pencil.")),
    h(
      "p.pitch",
      _("A camera under the table reads the dice through the glass, keeps their secret and keeps the score."),
    ),
    h("div.choices", h("ul", Object.values(games).map(offer)), access.join_url && invitation()),
  );
