import { get } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { games, loadGames } from "../lib/games.js";
import { _, percent } from "../lib/i18n.js";
import { playerName } from "../lib/pieces.js";
import { dataTable } from "../lib/tables.js";

async function showHeadToHead(player, kind) {
  const record = await get("/api/head-to-head", { player, kind });
  if (!record) return;
  openDialog(_("%(name)s head to head", { name: player }), () =>
    record.opponents.length === 0
      ? h("p.muted", _("No games against anyone yet."))
      : dataTable(record.opponents, [
          [_("Against"), (row) => playerName(row.name)],
          [_("Ahead"), (row) => row.ahead],
          [_("Level"), (row) => row.level],
          [_("Behind"), (row) => row.behind],
        ]),
  );
}

function league({ kind, title, columns }, rows) {
  const player = (row) =>
    h(
      "button.ranked",
      { type: "button", onclick: () => showHeadToHead(row.name, kind) },
      h("span.muted", rows.indexOf(row) + 1),
      playerName(row.name),
    );
  return h(
    "section.stack",
    { "aria-label": title },
    h("h2", title),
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
const standings = await get("/api/standings");

if (standings) {
  render(
    document.getElementById("content"),
    h("p.lead", _("Choose a name to see who finished ahead of whom.")),
    Object.values(games).map((game) => league(game, standings[game.kind])),
  );
}
