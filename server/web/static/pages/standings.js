import { change } from "../lib/access.js";
import { get, load } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { byId, h } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _, day } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { playerName } from "../lib/names.js";
import { button, dataTable, icon, link } from "../lib/pieces.js";
import { batch, mount, reactive } from "../lib/signals.js";
import { headToHead, standingColumns, withPresets } from "./figures.js";
import { form, input, labelled } from "./forms.js";
import { personAddress } from "./renaming.js";

/**
 * @typedef {{ name: string, from: string, to: string | null }} Season
 * @typedef {{ key: string, name: string, from: string, to: string, isSeason?: boolean }} Period
 */

await loadGames();
const page = reactive({
  calendar: /** @type {{ today: string, tonight: string, seasons: Season[] }} */ (await load("/api/seasons")),
  asked: "",
  period: /** @type {Period | null} */ (null),
  standings: /** @type {Record<string, Standing[]>} */ ({}),
});

/** @returns {Period[]} */
function periods() {
  const { today, tonight, seasons } = page.calendar;
  const year = today.slice(0, "2026".length);
  return [
    { key: "all", name: _("All time"), from: "", to: "" },
    { key: "year", name: _("This year"), from: `${year}-01-01`, to: `${year}-12-31` },
    { key: "tonight", name: _("Tonight"), from: tonight, to: today },
    ...seasons.map(({ name, from, to }) => ({
      key: `season ${name}`,
      name,
      from,
      to: to ?? "",
      isSeason: true,
    })),
  ];
}

/** The address names the period, so that a screen on the wall can keep showing it. @param {string | null} key */
async function show(key) {
  const period = periods().find((each) => each.key === key) ?? periods()[0];
  page.asked = period.key;
  const standings = await load(`/api/standings?from=${period.from}&to=${period.to}`);
  if (page.asked !== period.key) return;
  history.replaceState(null, "", key ? `?${new URLSearchParams({ period: period.key })}` : location.pathname);
  batch(() => Object.assign(page, { period, standings: standings ?? {} }));
}

/** @type {(path: string, season: { name: string }) => Promise<void>} */
async function changeSeason(path, season) {
  const calendar = await change(path, season);
  if (!calendar) return;
  closeDialog();
  page.calendar = calendar;
  await show(`season ${season.name.trim()}`);
}

/** @param {Period} [season] */
function openSeason(season) {
  const draft = reactive({
    name: season?.name ?? "",
    from: season?.from ?? page.calendar.today,
    to: season?.to ?? "",
  });
  openDialog(season?.name ?? _("New season"), () => [
    form(
      _("Save"),
      () => changeSeason("/api/seasons", { ...draft }),
      !season && labelled(_("Name of the season"), input(draft, "name")),
      labelled(_("First day"), input(draft, "from", { type: "date" })),
      labelled(_("Last day, if it is known"), input(draft, "to", { type: "date" })),
    ),
    season &&
      button(_("Remove the season, and keep its games"), () => changeSeason("/api/seasons/remove", season)),
  ]);
}

/** @type {(player: Named, kind: string) => Promise<void>} */
async function showHeadToHead({ name, computer }, kind) {
  const { from = "", to = "", name: period } = page.period ?? {};
  const record = await get("/api/head-to-head", { player: name, computer: computer ?? "", kind, from, to });
  if (!record) return;
  openDialog(_("%(name)s head to head", { name }), () => [
    h("p.muted", `${withPresets(games[kind])} · ${period}`),
    headToHead(record.opponents),
    link(_("The whole record"), personAddress({ name, computer })),
  ]);
}

/** @type {(game: Kind & Family, rows: Standing[]) => View} */
function league(game, rows) {
  /** @param {Standing} row */
  const player = (row) =>
    h(
      "button.ranked",
      { type: "button", onclick: () => showHeadToHead(row, game.kind) },
      h("span.muted", row.rank ?? icon("robot")),
      playerName(row, rows),
    );
  return h(
    "section.stack",
    { "aria-label": game.title, key: game.kind },
    h("h2", withPresets(game)),
    dataTable(rows, [[_("Player"), player], ...standingColumns(game, rows)]),
  );
}

function view() {
  const { period, standings } = page;
  const played = Object.values(games).filter((game) => standings[game.kind]?.length > 0);
  /** @param {Period} each */
  const choice = ({ key, name }) =>
    button(name, () => show(key), { key, "aria-pressed": key === period?.key });
  return [
    h(
      "div.row.periods",
      { role: "group", "aria-label": _("Period") },
      periods().map(choice),
      button([icon("plus"), _("New season")], openSeason, { class: { quiet: true } }),
    ),
    period?.isSeason &&
      h(
        "p.row",
        h("span.muted", `${day(period.from)} – ${period.to && day(period.to)}`),
        button(_("Change the season"), () => openSeason(period), { class: { quiet: true } }),
      ),
    played.length === 0
      ? h("p.card.muted", _("No finished games yet."))
      : h("p.muted", _("Choose a name to see who finished ahead of whom.")),
    played.map((game) => league(game, standings[game.kind])),
    played.length > 0 &&
      h("p.muted", _("A rating starts at 1000, and follows every place up to the end of the period.")),
    h("p", link(_("Are the dice fair?"), "/dice")),
  ];
}

await show(new URLSearchParams(location.search).get("period"));
mount(byId("content"), view);
