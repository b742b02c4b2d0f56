// The form for a game that was played on paper.

import { change } from "../lib/access.js";
import { get } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { games, titleOf, variants } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { form, input, labelled, select, suggestions } from "./forms.js";
import { nearNameOffers } from "./near-names.js";
import { knownNames } from "./renaming.js";

const blankRow = () => reactive({ name: "", score: "" });

/** It outlasts its dialog, so that a pile of old sheets needs the game and the names only once. */
const draft = reactive({ game: "", date: "", unit: "", rows: [blankRow(), blankRow()] });

export const gameChoices = () =>
  Object.entries(variants()).map(([name, variant]) => [name, titleOf(variant)]);

/** The chosen game, with the way in which its totals count. */
function chosen() {
  const variant = variants()[draft.game] ?? Object.values(variants())[0];
  const { scorings } = games[variant.kind];
  return { ...variant, scorings, scoring: scorings.find(({ unit }) => unit === draft.unit) ?? scorings[0] };
}

/** @param {() => unknown} done */
async function add(done) {
  const { kind, preset, scoring } = chosen();
  // Whoever has no total sat this game out.
  const filled = draft.rows.filter(({ score }) => score.trim());
  const players = filled.map(({ name, score }) => ({
    name,
    score: /^[\d\s]+$/.test(score) ? Number(score.replace(/\s/g, "")) : null,
  }));
  const result = { kind, preset, date: draft.date, scored_in: scoring.unit, players };
  if (!(await change("/api/results", result))) return;
  for (const row of draft.rows) row.score = "";
  closeDialog();
  toast(_("The game was added, under its date."));
  done();
}

function keepOneBlankRow() {
  if (draft.rows.every(({ name }) => name)) draft.rows = [...draft.rows, blankRow()];
}

/** @type {(typed: string, regular: string) => void} */
function useRegular(typed, regular) {
  for (const row of draft.rows) if (row.name.trim() === typed) row.name = regular;
}

/** @param {() => unknown} done */
export async function openPastGame(done) {
  const names = await knownNames();
  draft.date ||= (await get("/api/seasons"))?.today ?? "";
  draft.game ||= (await get("/api/regulars"))?.recent[0] ?? gameChoices()[0][0];
  openDialog(_("Add a past game"), () => {
    const { scorings, scoring } = chosen();
    const units = scorings.map(({ unit, label }) => [unit, _(label)]);
    const rows = draft.rows.map((row) =>
      h(
        "div.total-row",
        input(row, "name", { list: "people", "aria-label": _("Name"), placeholder: _("Name") }),
        input(row, "score", {
          inputmode: "numeric",
          "aria-label": _(scoring.label),
          placeholder: _(scoring.label),
        }),
      ),
    );
    return form(
      _("Add"),
      () => add(done),
      labelled(_("Game"), select(draft, "game", gameChoices())),
      labelled(_("Date"), input(draft, "date", { type: "date" })),
      units.length > 1 && labelled(_("Scoring"), select(draft, "unit", units)),
      h("div.stack", { oninput: keepOneBlankRow }, rows),
      suggestions(names),
      nearNameOffers(
        draft.rows.map(({ name }) => name.trim()),
        names,
        useRegular,
      ),
    );
  });
}
