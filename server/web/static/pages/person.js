// One player's record: for each game their standing, how it has gone and their best, and head-to-head.

import { load } from "../lib/api.js";
import { byId, h, pause } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _, day } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { button, coachAtWork, icon, link } from "../lib/pieces.js";
import { mount, reactive } from "../lib/signals.js";
import { headToHead, standingColumns, withPresets } from "./figures.js";
import { openRename, personAddress } from "./renaming.js";
import { scoreText } from "./results.js";
import { trend } from "./trend.js";

/**
 * @typedef {Record<"id" | "score" | "place" | "players", number>} Figures
 * @typedef {Figures & { date: string, scored_in: string, won: boolean, rating: number | null }} Outcome
 * @typedef {{ standing: Standing, results: Outcome[], best: Outcome[] }} KindRecord
 */

const ASK_AGAIN_MS = 2_000;
const LATEST_SHOWN = 5;

await loadGames();
/** @type {Named & { kinds: Record<string, KindRecord> } | null} */
const person = await load(`/api/person${location.search}`);
const met = person && (await load(`/api/head-to-head${location.search}`));
const choices = reactive({
  games: /** @type {{ kind: string, date: string, cost: number }[]} */ ([]),
  solving: /** @type {Progress | null} */ (null),
});

async function loadChoices() {
  Object.assign(choices, await load(`/api/person/choices${location.search}&at_once=1`));
  if (choices.solving) pause(ASK_AGAIN_MS).then(loadChoices);
}

/** @param {Outcome} outcome */
const outcomeRow = ({ id, date, score, scored_in: unit, place, players, won }) =>
  h(
    "li",
    h(
      "a.row",
      { href: `/history/${id}` },
      h("b.grow", scoreText(unit, score)),
      won && icon("crown"),
      players > 1 && h("span", _("%(place)s of %(players)s", { place, players })),
      h("span.muted", day(date)),
    ),
  );

/** @type {(title: string, outcomes: Outcome[]) => View} */
const outcomeList = (title, outcomes) =>
  outcomes.length > 0 && h("div.card.outcomes", h("h3", title), h("ol.listing", outcomes.map(outcomeRow)));

/** @type {(kind: string, record: KindRecord) => View} */
function kindSection(kind, { standing, results, best }) {
  const figures = standingColumns(games[kind], [standing]).map(([heading, content]) =>
    h("div", h("dt.muted", heading), h("dd", content(standing))),
  );
  // Lives and faults do not go on one line.
  const scores = results.filter((result) => result.scored_in === results.at(-1)?.scored_in);
  const costs = choices.games.filter((game) => game.kind === kind);
  return h(
    "section.stack",
    { "aria-label": games[kind].title },
    h("h2", withPresets(games[kind])),
    h("dl.card.key-figures", figures),
    h(
      "div.cards",
      trend(
        _("Final scores"),
        scores.map(({ date, score }) => ({ date, value: score })),
      ),
      trend(
        _("Points lost by choices"),
        costs.map(({ date, cost }) => ({ date, value: cost })),
      ),
      trend(
        _("Rating"),
        results.flatMap(({ date, rating }) => (rating === null ? [] : [{ date, value: rating }])),
      ),
    ),
    choices.solving?.kind === kind && coachAtWork(games[kind].title, choices.solving),
    h(
      "div.cards",
      outcomeList(_("Latest results"), results.slice(-LATEST_SHOWN).reverse()),
      outcomeList(_("Best results"), best),
    ),
  );
}

function view() {
  if (!person) return link(_("People"), "/people");
  const kinds = Object.keys(games).filter((kind) => kind in person.kinds);
  const rename = () =>
    openRename(person.name, ({ changes }) => location.replace(personAddress({ name: changes[0].to })));
  return [
    h(
      "p.row",
      link(_("All games"), `/history${location.search}`),
      !person.computer && button(_("Rename"), rename),
    ),
    kinds.length === 0 && h("p.card.muted", _("No finished games yet.")),
    kinds.map((kind) => kindSection(kind, person.kinds[kind])),
    kinds.length > 0 && [h("h2", _("Head to head")), headToHead(met?.opponents ?? [])],
  ];
}

mount(byId("content"), view);
if (person) await loadChoices();
