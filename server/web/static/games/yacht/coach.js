// Hints: off until switched on in the menu, and then given only when asked for.

import { get } from "../../lib/api.js";
import { h, pause } from "../../lib/dom.js";
import { _, decimal } from "../../lib/i18n.js";
import { button, icon } from "../../lib/pieces.js";
import { prefers, toggle } from "../../lib/preferences.js";
import { reactive } from "../../lib/signals.js";
import { entry } from "../../table/menu.js";
import { table } from "../../table/table.js";
import { moveName } from "./words.js";

const MOVES_SHOWN = 3;
const ASK_AGAIN_MS = 1_000;

/** It has no `options` while the coach is working. */
const hint = reactive({
  position: "",
  options: /** @type {{ move: SheetMove, expected: number }[] | null} */ (null),
});

/** What a hint is about. Holding dice, which is how one follows it, does not change that. */
function position() {
  const game = /** @type {Yacht | null} */ (table.game);
  return JSON.stringify([
    game?.id,
    game?.turn,
    game?.throws,
    game?.dice,
    game?.players[game.turn ?? 0].boxes,
  ]);
}

const isAsked = () => prefers("hints") && hint.position === position();

async function askForHint() {
  const asked = position();
  Object.assign(hint, { options: null, position: asked });
  while (asked === position() && !hint.options) {
    const answer = await get("/api/coach", { at_once: "1" });
    if (!answer || asked !== position()) break;
    if (answer.solving) await pause(ASK_AGAIN_MS);
    else hint.options = answer.options;
  }
  if (!hint.options && hint.position === asked) hint.position = "";
}

export const hintSwitch = () =>
  entry([icon("bulb"), _("Offer hints")], () => toggle("hints"), { "aria-pressed": prefers("hints") });

/** @param {Yacht} game */
export const hintButton = ({ options, actions }) =>
  prefers("hints") &&
  actions.includes("score") &&
  Object.keys(options).length > 0 &&
  !isAsked() &&
  button([icon("bulb"), h("span", _("Hint"))], askForHint, { key: "hint", "aria-label": _("Hint") });

/** The hint that was asked for, for as long as the dice and the sheet are the same. @param {Yacht} game */
export function advice({ sheet }) {
  if (!isAsked()) return null;
  const lines = hint.options
    ?.slice(0, MOVES_SHOWN)
    .map(({ move, expected }) => h("li", moveName(sheet, move), h("b", decimal(expected))));
  return h(
    "section.hint",
    { role: "status" },
    lines
      ? [h("h3.eyebrow", h("span", _("Best moves")), h("span", _("Likely total"))), h("ol", lines)]
      : h("p", _("The coach is still working this game out. Play on, or wait for the hint.")),
  );
}
