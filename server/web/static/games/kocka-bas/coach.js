// Hints. They cover every throw that may be under the cup, so neither the hint nor the asking tells which is.

import { get } from "../../lib/api.js";
import { closeDialog, openDialog } from "../../lib/dialog.js";
import { h, pause } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import { button, icon } from "../../lib/pieces.js";
import { prefers } from "../../lib/preferences.js";
import { reactive } from "../../lib/signals.js";
import { can, table } from "../../table/table.js";

const ASK_AGAIN_MS = 1_000;
const LEAST_SHARE_SHOWN = 0.005;

/** @type {Record<string, string>} */
const ANSWERS = { believe: _("I believe it"), doubt: _("I doubt it"), concede: _("I give up") };

/** What a hint is about. Throwing, or believing the claim, does not change that. */
function position() {
  const game = /** @type {KockaBas | null} */ (table.game);
  return JSON.stringify([game?.id, game?.round, game?.turn, game?.claims, can("claim")]);
}

/** Each move, and how often to make it if it is not the only one. @param {BasOption[]} options */
function mix(options) {
  const shown = options.filter(({ share }) => share >= LEAST_SHARE_SHOWN);
  return shown.map(({ move, share }) =>
    h("span.chip", h("b", move.value ?? ANSWERS[move.type]), shown.length > 1 && percent(share)),
  );
}

/** Throws that are played alike share a row. @param {BasHint["throws"]} throws */
function claimRows(throws) {
  /** @type {Map<string, { values: number[], advice: View }>} */
  const rows = new Map();
  for (const { value, options } of throws) {
    const isHonest = options.length === 1 && options[0].move.value === value;
    const key = isHonest ? "honest" : JSON.stringify(options);
    const advice = isHonest ? h("span.chip.good", h("b", _("What you threw"))) : mix(options);
    rows.set(key, { values: [...(rows.get(key)?.values ?? []), value], advice });
  }
  return [...rows.values()].map(({ values, advice }) =>
    h("tr", h("th", { scope: "row" }, values.join(" ")), h("td", h("div.row", advice))),
  );
}

/** @param {BasHint} hint */
const advice = ({ answers, throws }) => [
  can("doubt") && h("div.row.bas-hint", mix(answers)),
  h(
    "table.bas-hint",
    h("thead", h("tr", h("th.eyebrow", _("If you throw")), h("th.eyebrow", _("Claim")))),
    h("tbody", claimRows(throws)),
  ),
  h(
    "p.muted",
    _("This is best play between two. Where there are several moves, mix them as often as shown."),
  ),
];

async function askForHint() {
  const asked = position();
  const page = reactive({ hint: /** @type {BasHint | null} */ (null) });
  const view = () =>
    page.hint
      ? advice(page.hint)
      : h("p", _("The coach is still working this game out. Play on, or wait for the hint."));
  const isShowing = openDialog(_("Hint"), view, { isCurrent: () => position() === asked });
  do {
    const answer = await get("/api/coach");
    if (!answer) return isShowing() && closeDialog();
    if (answer.solving) await pause(ASK_AGAIN_MS);
    else page.hint = answer;
  } while (isShowing() && !page.hint);
}

export const hintButton = () =>
  prefers("hints") &&
  can("claim") &&
  button(icon("bulb"), askForHint, { key: "hint", class: { square: true }, "aria-label": _("Hint") });
