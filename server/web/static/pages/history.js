import { change } from "../lib/access.js";
import { load } from "../lib/api.js";
import { byId, h, render } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { button, icon, link } from "../lib/pieces.js";
import { result } from "./results.js";

const discarded = new URLSearchParams(location.search).has("discarded");
/** @type {StoredGame[]} */
const shown = [];
let more = false;

await loadGames();
/** @type {number[]} */
let unplayable = (await load("/api/unplayable"))?.games ?? [];

async function showMore() {
  const before = shown.at(-1)?.id ?? "";
  const page = await load(`/api/history?before=${before}&discarded=${Number(discarded)}`);
  // A second tap may have fetched the same page meanwhile.
  if (!page || before !== (shown.at(-1)?.id ?? "")) return;
  shown.push(...page.games.map((/** @type {StoredGame} */ game) => ({ ...game, discarded })));
  more = page.more;
  draw();
}

/** @param {number} id */
function leftOut(id) {
  async function discard() {
    if (await change(`/api/history/${id}/discard`)) unplayable = unplayable.filter((other) => other !== id);
    draw();
  }
  return h(
    "p.card.row",
    { key: id },
    icon("warning"),
    h("span.grow", _("Game %(id)s is left out, since this version cannot replay it.", { id })),
    button(_("Discard"), discard),
  );
}

function draw() {
  render(
    byId("content"),
    h(
      "p.row",
      link(_("Export JSON"), "/api/export.json"),
      link(_("Export CSV"), "/api/export.csv"),
      link(_("Download a backup"), "/api/backup"),
      discarded ? link(_("Games that count"), "/history") : link(_("Discarded games"), "/history?discarded"),
    ),
    unplayable.map(leftOut),
    shown.length === 0 && h("p.card.muted", discarded ? _("No game is discarded.") : _("No games yet.")),
    shown.map((game) => result(game, draw, link(_("Recap"), `/history/${game.id}`))),
    more && button(_("Show older games"), showMore),
  );
}

await showMore();
