import { get } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { loadGames } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { button, link } from "../lib/pieces.js";
import { result } from "./results.js";

const shown = [];

async function showMore() {
  const before = shown.at(-1)?.id;
  const page = await get("/api/history", before && { before });
  // A second tap may have fetched the same page meanwhile.
  if (!page || before !== shown.at(-1)?.id) return;
  shown.push(...page.games);
  render(
    document.getElementById("content"),
    h(
      "p.row",
      link(_("Export JSON"), "/api/export.json", { download: true }),
      link(_("Export CSV"), "/api/export.csv", { download: true }),
    ),
    shown.length === 0 && h("p.card.muted", _("No games yet.")),
    shown.map((game) => result(game, game.finished && link(_("Recap"), `/history/${game.id}`))),
    page.more && button(_("Show older games"), showMore),
  );
}

await loadGames();
await showMore();
