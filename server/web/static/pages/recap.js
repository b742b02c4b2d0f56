import { load } from "../lib/api.js";
import { byId, h, pause, render } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _, percent } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { icon } from "../lib/pieces.js";
import { agreedRules } from "./house-rules.js";
import { result } from "./results.js";

const ASK_AGAIN_MS = 1_000;

/** @param {StoredGame} record */
function draw(record) {
  const { title, rules, report } = games[record.kind];
  const working = { game: title, done: percent(record.solving?.progress ?? 0) };
  render(
    byId("content"),
    result(record, () => draw(record)),
    agreedRules(rules, record.rules),
    record.solving && h("p.chip", icon("bulb"), _("The coach is working out %(game)s: %(done)s", working)),
    report(record),
  );
}

async function show() {
  /** @type {StoredGame | null} */
  const record = await load(`/api${location.pathname}?at_once=1`);
  if (!record) return render(byId("content"), h("p.card.muted", _("This game cannot be shown.")));
  draw(record);
  if (record.solving) pause(ASK_AGAIN_MS).then(show);
}

await loadGames();
await show();
