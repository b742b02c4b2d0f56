// Asks about dice that changed in the middle of a turn, when the camera could not tell whether they were thrown.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, dice, legend } from "../lib/pieces.js";
import { reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { act, can, table } from "./table.js";

/** Playing on means no, so "No" only puts the question away on this screen. */
const declined = reactive({ subject: "" });

/** @type {(game: Game & { lying: number[] | null }, question: string) => View} */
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
