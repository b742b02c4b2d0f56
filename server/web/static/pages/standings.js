import { get, load } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { byId, h, render } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _, list, percent } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { playerName } from "../lib/names.js";
import { icon } from "../lib/pieces.js";
import { dataTable } from "../lib/tables.js";

/** @type {(player: Named, kind: string) => Promise<void>} */
async function showHeadToHead({ name, computer }, kind) {
  /** @type {{ opponents: (Named & Record<"ahead" | "level" | "behind", number>)[] } | null} */
  const record = await get("/api/head-to-head", { player: name, computer: computer ?? "", kind });
  if (!record) return;
  openDialog(_("%(name)s head to head", { name }), () =>
    record.opponents.length === 0
      ? h("p.muted", _("No games against anyone yet."))
      : dataTable(record.opponents, [
          [_("Against"), (row) => playerName(row, record.opponents)],
          [_("Ahead"), (row) => row.ahead],
          [_("Level"), (row) => row.level],
          [_("Behind"), (row) => row.behind],
        ]),
  );
}

/** @type {(game: Kind & Family, rows: Standing[]) => View} */
function league({ kind, title, presets, columns }, rows) {
  /** @param {Standing} row */
  const player = (row) =>
    h(
      "button.ranked",
      { type: "button", onclick: () => showHeadToHead(row, kind) },
      h("span.muted", row.rank ?? icon("robot")),
      playerName(row, rows),
    );
  return h(
    "section.stack",
    { "aria-label": title },
    h("h2", list([title, ...presets.map((preset) => _(preset.title))])),
    rows.length === 0
      ? h("p.card.muted", _("No finished games yet."))
      : dataTable(rows, [
          [_("Player"), player],
          [_("Wins"), (row) => h("b", row.wins)],
          [_("Games"), (row) => row.games],
          [_("Win rate"), (row) => percent(row.win_rate)],
          ...columns,
        ]),
  );
}

await loadGames();
const standings = await load("/api/standings");

if (standings) {
  render(
    byId("content"),
    h("p.lead", _("Choose a name to see who finished ahead of whom.")),
    Object.values(games).map((game) => league(game, standings[game.kind])),
  );
}
