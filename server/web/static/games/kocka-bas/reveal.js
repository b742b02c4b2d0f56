// The middle of the table from a doubt until the next claim.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { briefly, dice, icon } from "../../lib/pieces.js";
import { evidence } from "../../table/evidence.js";
import { doubts, facesOf, penalty, verdict } from "./words.js";

/** Whether the last thing settled was a doubt, and not a game called off later on. */
export const isRevealing = ({ reveal, phase }) =>
  reveal !== null && (phase === "open" || (phase === "over" && reveal.opener === null));

export const lifting = (game) =>
  h(
    "div.lifting",
    { key: "lifting" },
    h("span.cup"),
    h("div", h("p.shout", doubts(game)), h("p.question", _("Is it really %(value)s?", game.claim))),
  );

export function reveal(game) {
  const { round, claim, claimant, value, truthful, reversed } = game.reveal;
  return h(
    "div.reveal",
    { key: `${round} ${value}`, class: { truthful } },
    h(
      "div.proof",
      h(
        "figure.said",
        h("figcaption.eyebrow", _("%(name)s claimed", briefly(game.players[claimant]))),
        h("b", claim),
      ),
      h("span.relation", icon(truthful ? "tick" : "unequal")),
      h("figure.thrown", h("figcaption.eyebrow", _("Under the cup")), dice(facesOf(value))),
      evidence(game),
    ),
    h(
      "div.ruling",
      h("strong.stamp", verdict(truthful)),
      h(
        "p",
        h("span", penalty(game)),
        reversed && h("small", icon("anticlockwise"), _("Play changes direction.")),
      ),
    ),
  );
}
