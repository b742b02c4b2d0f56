import { change } from "../lib/access.js";
import { load } from "../lib/api.js";
import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { button, icon, link } from "../lib/pieces.js";
import { mount, reactive } from "../lib/signals.js";
import { result } from "./results.js";

const discarded = new URLSearchParams(location.search).has("discarded");

await loadGames();
const list = reactive({
  shown: /** @type {StoredGame[]} */ ([]),
  more: false,
  unplayable: /** @type {number[]} */ ((await load("/api/unplayable"))?.games ?? []),
});

async function showMore() {
  const before = list.shown.at(-1)?.id ?? "";
  const page = await load(`/api/history?before=${before}&discarded=${Number(discarded)}`);
  // A second tap may have fetched the same page meanwhile.
  if (!page || before !== (list.shown.at(-1)?.id ?? "")) return;
  list.shown = [
    ...list.shown,
    ...page.games.map((/** @type {StoredGame} */ game) => ({ ...game, discarded })),
  ];
  list.more = page.more;
}

/** @param {StoredGame} changed */
function replace(changed) {
  list.shown = list.shown.map((game) => (game.id === changed.id ? changed : game));
}

/** @param {number} id */
function leftOut(id) {
  async function discard() {
    if (await change(`/api/history/${id}/discard`))
      list.unplayable = list.unplayable.filter((other) => other !== id);
  }
  return h(
    "p.card.row",
    { key: id },
    icon("warning"),
    h("span.grow", _("Game %(id)s is left out, since this version cannot replay it.", { id })),
    button(_("Discard"), discard),
  );
}

function view() {
  const { shown, more, unplayable } = list;
  return [
    h(
      "p.row",
      link(_("Export JSON"), "/api/export.json"),
      link(_("Export CSV"), "/api/export.csv"),
      link(_("Download a backup"), "/api/backup"),
      discarded ? link(_("Games that count"), "/history") : link(_("Discarded games"), "/history?discarded"),
    ),
    unplayable.map(leftOut),
    shown.length === 0 && h("p.card.muted", discarded ? _("No game is discarded.") : _("No games yet.")),
    shown.map((game) => result(game, replace, link(_("Recap"), `/history/${game.id}`))),
    more && button(_("Show older games"), showMore),
  ];
}

await showMore();
mount(byId("content"), view);
