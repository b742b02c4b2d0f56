// The tables that the standings and a person's page share.

import { h } from "../lib/dom.js";
import { _, list, percent } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { dataTable } from "../lib/pieces.js";
import { personAddress } from "./renaming.js";

/** @typedef {Named & Record<"ahead" | "level" | "behind", number>} Opponent */

const NONE = "–";

/** @param {Kind} game */
export const withPresets = ({ title, presets }) => list([title, ...presets.map((preset) => _(preset.title))]);

/**
 * Wins and rates are of games against others, so those played alone have a column of their own.
 * @type {(game: Family, rows: Standing[]) => Column<Standing>[]}
 */
export function standingColumns({ columns }, rows) {
  /** @type {(row: Standing, share: number) => string} */
  const rate = (row, share) => (row.games > row.alone ? percent(share) : NONE);
  /** @type {Column<Standing>[]} */
  const alone = rows.some((row) => row.alone > 0) ? [[_("Played alone"), (row) => row.alone]] : [];
  /** @type {(column: Column<Standing>) => Column<Standing>} */
  const ifKnown = ([heading, content]) => [heading, (row) => (row.has_figures ? content(row) : NONE)];
  return [
    [_("Wins"), (row) => h("b", row.wins)],
    [_("Games"), (row) => row.games - row.alone],
    [_("Win rate"), (row) => rate(row, row.win_rate)],
    [_("Opponents beaten"), (row) => rate(row, row.ahead_rate)],
    [_("Rating"), (row) => row.rating ?? NONE],
    ...alone,
    ...columns.map(ifKnown),
  ];
}

/** @param {Opponent[]} opponents */
export const headToHead = (opponents) =>
  opponents.length === 0
    ? h("p.muted", _("No games against anyone yet."))
    : dataTable(opponents, [
        [_("Against"), (row) => h("a.ranked", { href: personAddress(row) }, playerName(row, opponents))],
        [_("Ahead"), (row) => row.ahead],
        [_("Level"), (row) => row.level],
        [_("Behind"), (row) => row.behind],
      ]);
