// Hints on open dice: off until switched on in the menu, and then given only when asked for.

import { get } from "../lib/api.js";
import { h, pause } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, icon } from "../lib/pieces.js";
import { prefers, toggle } from "../lib/preferences.js";
import { effect, reactive } from "../lib/signals.js";
import { entry } from "./menu.js";
import { table } from "./table.js";

const MOVES_SHOWN = 3;
const ASK_AGAIN_MS = 1_000;

export const hintSwitch = () =>
  entry([icon("bulb"), _("Offer hints")], () => toggle("hints"), { "aria-pressed": prefers("hints") });

/** A game's hints. One stands for as long as `position` answers the same. @param {() => string} position */
export function hints(position) {
  /** It has no `options` while the coach is working. */
  const hint = reactive({ position: "", options: /** @type {any[] | null} */ (null), version: 0 });
  const isAsked = () => prefers("hints") && hint.position === position();
  // An undo may lead back to dice that were once asked about, and a hint never comes unasked.
  effect(() => {
    const { last } = table.state;
    if (last?.type === "undo" && last.id > hint.version) hint.position = "";
  });

  async function ask() {
    const asked = position();
    Object.assign(hint, { options: null, position: asked, version: table.state.version });
    while (isAsked() && asked === position() && !hint.options) {
      const answer = await get("/api/coach", { at_once: "1" });
      if (!answer || asked !== position()) break;
      if (answer.solving) await pause(ASK_AGAIN_MS);
      else hint.options = answer.options;
    }
    if (!hint.options && hint.position === asked) hint.position = "";
  }

  const askButton = () =>
    prefers("hints") &&
    !isAsked() &&
    button([icon("bulb"), h("span", _("Hint"))], ask, { key: "hint", "aria-label": _("Hint") });

  /** For a page on which the hint takes the place of something else. */
  const closeButton = () =>
    isAsked() &&
    button([icon("close"), h("span", _("Close the hint"))], () => Object.assign(hint, { position: "" }), {
      key: "hint",
    });

  /**
   * The best moves, if they were asked for. `line` gives a move's name and its figure, which `measure` names.
   * @type {(measure: string, line: (option: any) => [View, string]) => View}
   */
  function bestMoves(measure, line) {
    if (!isAsked()) return null;
    const lines = hint.options
      ?.slice(0, MOVES_SHOWN)
      .map(line)
      .map(([move, figure]) => h("li", move, h("b", figure)));
    return h(
      "section.hint",
      { role: "status" },
      lines
        ? [h("h3.eyebrow", h("span", _("Best moves")), h("span", measure)), h("ol", lines)]
        : h("p", _("The coach is still working this game out. Play on, or wait for the hint.")),
    );
  }

  return { askButton, closeButton, bestMoves };
}
