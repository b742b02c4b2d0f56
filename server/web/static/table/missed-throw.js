// Offers the dice that lie under the camera and have not counted as a throw.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, dice, legend } from "../lib/pieces.js";
import { reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { act, can, table } from "./table.js";

/** @typedef {Game & { lying: number[] | null }} GameWithLying */

/** Playing on means no, so "No" only puts the question away on this screen. */
const declined = reactive({ subject: "" });

/** Before a turn's first throw. @type {(game: GameWithLying) => View} */
export function takeUpButton({ lying }) {
  if (!lying || !can("take_up")) return null;
  return button(legend(["ok"], [_("Take up"), " ", dice(lying)]), () => act("take_up"), {
    class: { primary: true, move: true },
  });
}

/** Later in a turn. @type {(game: GameWithLying, question: string) => View} */
export function wasThatAThrow({ lying }, question) {
  const subject = [table.state.situation, lying].join();
  if (!lying || !can("take_up") || declined.subject === subject) return null;
  const decline = () => {
    declined.subject = subject;
    toast(_("If a die was knocked over, put it back as it was."));
  };
  return h(
    "div.missed-throw",
    { role: "group", "aria-label": question },
    h("p", h("b", question), dice(lying)),
    button(legend(["doubt", "ok"], _("Yes")), () => act("take_up")),
    button(_("No"), decline),
  );
}
