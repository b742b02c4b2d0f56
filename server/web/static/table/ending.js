// The banner over a finished game.

import { h, range } from "../lib/dom.js";
import { _, list } from "../lib/i18n.js";
import { button, icon, legend, link, seatColour } from "../lib/pieces.js";
import { rematch } from "./table.js";

const CONFETTI = 48;

export function whoWon({ players, winners }) {
  const names = list(winners.map((seat) => players[seat].name));
  return winners.length === 1
    ? _("%(name)s wins!", { name: names })
    : _("%(names)s share the win!", { names });
}

// Multiples of irrational numbers scatter evenly, and alike at every redraw.
const scrap = (index) =>
  h("i", { style: { ...seatColour(index), "--x": (index * Math.SQRT2) % 1, "--lag": (index * Math.E) % 1 } });

export const ending = (game) =>
  h(
    "section.ending",
    { key: "ending" },
    h("div.confetti", { "aria-hidden": true }, range(CONFETTI).map(scrap)),
    icon("crown"),
    h("h2", { class: { shared: game.winners.length > 1 } }, whoWon(game)),
    h(
      "div.row",
      button(legend(["ok", "ok"], _("Rematch")), rematch),
      link(_("Recap"), `/history/${game.id}`),
      link(_("New game"), "/new"),
    ),
  );
