// Hints: off until switched on in the menu, and then given only when asked for.

import { get } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { _, decimal } from "../../lib/i18n.js";
import { button, icon } from "../../lib/pieces.js";
import { prefers, toggle } from "../../lib/preferences.js";
import { entry } from "../../table/menu.js";
import { redraw, table } from "../../table/table.js";
import { moveName } from "./words.js";

const MOVES_SHOWN = 3;

let hint = null;

/** What a hint is about. Holding dice, which is how one follows it, does not change that. */
const position = ({ id, round, turn, throws, dice }) => [id, round, turn, throws, dice].join();

async function askForHint() {
  const asked = position(table.game);
  const advice = await get("/api/coach");
  hint = advice && { ...advice, position: asked };
  redraw();
}

export function hintSwitch() {
  const flip = () => {
    toggle("hints");
    redraw();
  };
  return entry([icon("bulb"), _("Offer hints")], flip, { key: "hints", "aria-pressed": prefers("hints") });
}

export const isHinting = (game) => prefers("hints") && hint?.position === position(game);

export const hintButton = (game) =>
  prefers("hints") &&
  game.throws > 0 &&
  !isHinting(game) &&
  button([icon("bulb"), _("Hint")], askForHint, { key: "hint" });

export const advice = () =>
  h(
    "section.hint",
    { role: "status" },
    h("h3.eyebrow", h("span", _("Best moves")), h("span", _("Likely total"))),
    h(
      "ol",
      hint.options
        .slice(0, MOVES_SHOWN)
        .map(({ move, expected }) => h("li", moveName(move), h("b", decimal(expected)))),
    ),
  );
