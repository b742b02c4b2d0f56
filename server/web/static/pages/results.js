// How a stored game ended, for the history and the recap.

import { change } from "../lib/access.js";
import { h, unseen } from "../lib/dom.js";
import { titleOf } from "../lib/games.js";
import { _, dateAndTime, day, ngettext } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { button, icon, link } from "../lib/pieces.js";

/** @type {Record<string, ((count: number) => string) | undefined>} */
const SCORES = {
  points: (count) => ngettext("%(count)s point", "%(count)s points", count),
  lives: (count) => ngettext("%(count)s life", "%(count)s lives", count),
  faults: (count) => ngettext("%(count)s fault", "%(count)s faults", count),
  halves: (count) => ngettext("%(count)s half lost", "%(count)s halves lost", count),
};

/** @type {(unit: string, score: number) => string} */
export const scoreText = (unit, score) => SCORES[unit]?.(score) ?? String(score);

/** @param {number} id */
async function resume(id) {
  if (await change("/api/resume", { game: id })) location.assign("/");
}

/** @param {StoredGame} game */
const isImportedCopy = (game) => Boolean(game.exported || game.copy_of);

/** @param {StoredGame} game */
function remark(game) {
  const { discarded, superseded_by: other, finished, winners, on_paper: onPaper } = game;
  if (discarded && other)
    return isImportedCopy(game)
      ? _("An imported copy: the game itself counts in its place")
      : _("Another version of this game counts in its place");
  if (discarded) return _("Discarded: it counts nowhere");
  if (onPaper) return _("From paper");
  if (!finished) return _("Unfinished");
  return winners.length === 0 && _("No result");
}

/**
 * A discarded game stays where it is until the page is left, so that a slip can be taken back.
 * @type {(game: StoredGame, changed: (game: StoredGame) => void, ...extras: View[]) => View}
 */
export function result(game, changed, ...extras) {
  const { id, started, finished, discarded, players, winners, scored_in: unit, superseded_by: other } = game;
  async function flip() {
    const answer = await change(`/api/history/${id}/${discarded ? "bring-back" : "discard"}`);
    if (answer) changed({ ...game, superseded_by: null, ...answer });
  }
  const ranked = [...players.entries()].sort(([, one], [, other]) => one.place - other.place);
  const entries = ranked.map(([seat, player]) =>
    h(
      "li.chip",
      { class: { warning: winners.includes(seat) } },
      winners.includes(seat) && [icon("crown"), unseen(_("Winner"))],
      player.computer && [icon("robot"), unseen(_("Computer"))],
      h("b", playerName(player, players)),
      scoreText(unit, player.score),
    ),
  );
  return h(
    "article.card.stack.result",
    { key: id, class: { discarded } },
    h(
      "header.row",
      h(
        "div.grow",
        h("h2", titleOf(game)),
        h(
          "p.muted",
          [game.on_paper ? day(game.date) : dateAndTime(started), remark(game)].filter(Boolean).join(" · "),
        ),
      ),
      !finished && !discarded && button(_("Resume"), () => resume(id), { class: { primary: true } }),
      extras,
      other && link(_("The one that counts"), `/history/${other}`),
      !(other && isImportedCopy(game)) &&
        button(discarded ? _("Bring back") : _("Discard"), flip, { class: { quiet: !discarded } }),
    ),
    h("ul.row", entries),
  );
}
