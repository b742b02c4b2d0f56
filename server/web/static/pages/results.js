// How a stored game ended, for the history and the recap.

import { change } from "../lib/access.js";
import { h, unseen } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _, dateAndTime, ngettext } from "../lib/i18n.js";
import { button, icon, playerName } from "../lib/pieces.js";

const SCORES = {
  points: (count) => ngettext("%(count)s point", "%(count)s points", count),
  lives: (count) => ngettext("%(count)s life", "%(count)s lives", count),
  faults: (count) => ngettext("%(count)s fault", "%(count)s faults", count),
};

async function resume(id) {
  if (await change("/api/resume", { game: id })) location.assign("/");
}

export function result({ id, kind, started, finished, players, winners, scored_in: unit }, ...extras) {
  const ranked = players
    .map((player, seat) => ({ ...player, seat }))
    .sort((one, other) => one.place - other.place);
  const entry = ({ name, score, seat }) => {
    const won = winners.includes(seat);
    return h(
      "li.chip",
      { class: { warning: won } },
      won && [icon("crown"), unseen(_("Winner"))],
      h("b", playerName(name)),
      SCORES[unit](score),
    );
  };
  return h(
    "article.card.stack.result",
    { key: id },
    h(
      "header.row",
      h(
        "div.grow",
        h("h2", games[kind].title),
        h("p.muted", dateAndTime(started), !finished && ` · ${_("Unfinished")}`),
      ),
      !finished && button(_("Resume"), () => resume(id), { class: { primary: true } }),
      extras,
    ),
    h("ul.row", ranked.map(entry)),
  );
}
