import { change } from "../lib/access.js";
import { load } from "../lib/api.js";
import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { button, icon, link } from "../lib/pieces.js";
import { mount, reactive } from "../lib/signals.js";
import { openPastGame } from "./past-game.js";
import { result } from "./results.js";
import { openImport, openRestore } from "./uploads.js";

/** The address may narrow the list as /api/history can, to a player or a period. */
const asked = Object.fromEntries(new URLSearchParams(location.search));
const discarded = "discarded" in asked;

await loadGames();
const list = reactive({
  shown: /** @type {StoredGame[]} */ ([]),
  more: false,
  unplayable: /** @type {number[]} */ ((await load("/api/unplayable"))?.games ?? []),
});

/** Shows the games that follow these. @param {StoredGame[]} earlier */
async function showAfter(earlier) {
  const query = { ...asked, before: String(earlier.at(-1)?.id ?? ""), discarded: String(Number(discarded)) };
  const page = await load(`/api/history?${new URLSearchParams(query)}`);
  if (!page) return;
  list.shown = [...earlier, ...page.games.map((/** @type {StoredGame} */ game) => ({ ...game, discarded }))];
  list.more = page.more;
}

const refresh = () => showAfter([]);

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

function keeping() {
  const notes = [
    _(
      "A download leaves out pictures and hidden dice. An unfinished game with hidden dice is kept up to its last finished round.",
    ),
    list.unplayable.length > 0 && _("It may also leave out a game that cannot be replayed."),
  ];
  return h(
    "section.stack.keeping",
    h(
      "p.row",
      button([icon("plus"), _("Add a past game")], () => openPastGame(refresh)),
      button(_("Import a spreadsheet"), () => openImport(refresh)),
      link(_("Export CSV"), "/api/export.csv"),
      link(_("Export JSON"), "/api/export.json"),
      link(_("Download a backup"), "/api/backup", { "aria-describedby": "left-out" }),
      button(_("Restore a backup"), () => openRestore(refresh)),
      discarded ? link(_("Games that count"), "/history") : link(_("Discarded games"), "/history?discarded"),
    ),
    h("p.muted", { id: "left-out" }, notes.filter(Boolean).join(" ")),
  );
}

function view() {
  const { shown, more, unplayable } = list;
  return [
    asked.player ? h("h2", asked.player) : keeping(),
    unplayable.map(leftOut),
    shown.length === 0 && h("p.card.muted", discarded ? _("No game is discarded.") : _("No games yet.")),
    shown.map((game) => result(game, replace, link(_("Recap"), `/history/${game.id}`))),
    more && button(_("Show older games"), () => showAfter(shown)),
  ];
}

await refresh();
mount(byId("content"), view);
