import { get } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { games, loadGames } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { result } from "./results.js";

await loadGames();
const record = await get(`/api${location.pathname}`);

render(
  document.getElementById("content"),
  record
    ? [result(record), games[record.kind].report(record)]
    : h("p.card.muted", _("This game cannot be shown.")),
);
