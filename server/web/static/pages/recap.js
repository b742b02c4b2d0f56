import { change } from "../lib/access.js";
import { load } from "../lib/api.js";
import { byId, h, pause } from "../lib/dom.js";
import { games, titleOf } from "../lib/games.js";
import { _, worded } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { button, coachAtWork } from "../lib/pieces.js";
import { mount, reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { agreedRules } from "./house-rules.js";
import { openGiveSeat } from "./renaming.js";
import { result } from "./results.js";

const ASK_AGAIN_MS = 1_000;

const page = reactive({ record: /** @type {StoredGame | null} */ (null) });

async function refresh() {
  page.record = await load(`/api${location.pathname}?at_once=1`);
  if (page.record?.solving) pause(ASK_AGAIN_MS).then(refresh);
}

/** @type {SendMove} */
async function putRight(type, details) {
  /** @type {State | null} */
  const state = await change("/api/actions", { type, ...details, game: page.record?.id });
  if (!state) return false;
  toast(state.news.map(worded).join(" "));
  await refresh();
  return true;
}

function view() {
  const { record } = page;
  if (!record) return h("p.card.muted", _("This game cannot be shown."));
  const { rules, report } = games[record.kind];
  const giveSeat =
    record.players.some(({ computer }) => !computer) &&
    button(_("Give a seat away"), () => openGiveSeat(record, refresh), { class: { quiet: true } });
  return [
    result(record, refresh, giveSeat),
    !record.on_paper && [
      agreedRules(rules, record.rules),
      record.solving && coachAtWork(titleOf(record), record.solving),
      report(record, putRight),
    ],
  ];
}

await loadGames();
await refresh();
mount(byId("content"), view);
