// The banner over a finished game.

import { h, range } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _, list, ngettext } from "../lib/i18n.js";
import { briefly } from "../lib/names.js";
import { button, icon, legend, link, seatColour } from "../lib/pieces.js";
import { misreadButton } from "./faces.js";
import { rematch } from "./table.js";

const CONFETTI = 48;
const MOST_WINNERS_NAMED = 3;

/** @param {Game} game */
function whoWon(game) {
  const { players, winners, kind } = game;
  const { headline } = games[kind];
  const names = list(winners.map((seat) => briefly(players, seat).name));
  if (winners.length === 0) return _("The game ended with no result.");
  if (headline) return headline(game);
  if (winners.length === 1) return _("%(name)s wins!", { name: names });
  return winners.length <= MOST_WINNERS_NAMED
    ? _("%(names)s share the win!", { names })
    : ngettext("%(count)s player wins!", "%(count)s players share the win!", winners.length);
}

/** Multiples of irrational numbers scatter evenly, and alike each time that they are drawn. @param {number} index */
const scrap = (index) =>
  h("i", { style: { ...seatColour(index), "--x": (index * Math.SQRT2) % 1, "--lag": (index * Math.E) % 1 } });

/** @param {Game} game */
export const ending = (game) =>
  h(
    "section.ending",
    game.winners.length > 0 &&
      !games[game.kind].headline && [
        h("div.confetti", { "aria-hidden": true }, range(CONFETTI).map(scrap)),
        icon("crown"),
      ],
    h("h2", { class: { shared: game.winners.length !== 1 } }, whoWon(game)),
    h(
      "div.row",
      button(legend(["ok", "ok"], _("Rematch")), rematch),
      link(_("Recap"), `/history/${game.id}`),
      link(_("New game"), "/new"),
      !games[game.kind].diceAreOld?.(game) && misreadButton(game),
    ),
  );
