// The form for a game that was played on paper.

import { change } from "../lib/access.js";
import { get } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { games, titleOf, variants } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { button } from "../lib/pieces.js";
import { reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { form, input, labelled, select, suggestions } from "./forms.js";
import { nearNameOffers } from "./near-names.js";
import { knownNames } from "./renaming.js";

const TOTAL = /^(\d+|[1-9]\d{0,2}([\s,.'’]\d{3})+)$/;

const blankRow = () => reactive({ name: "", score: "" });

/** It outlasts its dialog, so that a pile of old sheets needs the game and the names only once. */
const draft = reactive({ game: "", date: "", unit: "", rows: [blankRow(), blankRow()] });
/** As JSON, the result that the table said it has already. */
const known = reactive({ result: "" });

export const gameChoices = () =>
  Object.entries(variants()).map(([name, variant]) => [name, titleOf(variant)]);

/** The chosen game, with the way in which its totals count. */
function chosen() {
  const variant = variants()[draft.game] ?? Object.values(variants())[0];
  const { scorings } = games[variant.kind];
  return { ...variant, scorings, scoring: scorings.find(({ unit }) => unit === draft.unit) ?? scorings[0] };
}

/** What the table says of names that were renamed or merged away. @param {Record<string, string>} names */
export const takenAs = (names) =>
  Object.entries(names).map(([name, to]) => _("“%(name)s” was taken to be %(to)s.", { name, to }));

function typedResult() {
  const { kind, preset, scoring } = chosen();
  // Whoever has no total sat this game out.
  const filled = draft.rows.filter(({ score }) => score.trim());
  const players = filled.map(({ name, score }) => ({
    name,
    score: TOTAL.test(score.trim()) ? Number(score.replace(/\D/g, "")) : null,
  }));
  return { kind, preset, date: draft.date, scored_in: scoring.unit, players };
}

/** @type {(done: () => unknown, again?: boolean) => Promise<void>} */
async function add(done, again = false) {
  const result = typedResult();
  if (again && !known.result) return;
  known.result = "";
  const answer = await change("/api/results", { ...result, again });
  if (!answer) return;
  if (!answer.id) {
    known.result = JSON.stringify(result);
    return;
  }
  for (const row of draft.rows) row.score = "";
  closeDialog();
  toast([_("The game was added, under its date."), ...takenAs(answer.taken_as)].join(" "));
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
    const fields = form(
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
    const isKnown = known.result === JSON.stringify(typedResult());
    return [
      fields,
      isKnown && [
        h(
          "p",
          { role: "status" },
          _("The records already have a game with this date, these players and these totals."),
        ),
        button(_("It is another game: add it too"), () => add(done, true)),
      ],
    ];
  });
}
