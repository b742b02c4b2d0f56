// The Kocka-Bas scoreboard: the ring, the claim in its middle, the ladder and what to do next.

import { h } from "../../lib/dom.js";
import { _, ngettext, percent } from "../../lib/i18n.js";
import { briefly, button, dice, icon, keycap, legend, playerName } from "../../lib/pieces.js";
import { correctDice, typeThrow } from "../../table/faces.js";
import { act, can, table } from "../../table/table.js";
import { isRevealing, lifting, reveal } from "./reveal.js";
import { ring } from "./ring.js";
import { basName, facesOf } from "./words.js";

const throwCount = (count) => ngettext("%(count)s throw", "%(count)s throws", count);

function standingClaim({ claim, claim_throws: throws, players, chance }) {
  return h(
    "div.claim",
    { key: `${claim.seat} ${claim.value}` },
    h(
      "div.worded",
      h("p.eyebrow", _("%(name)s claims", briefly(players[claim.seat]))),
      h("p.value", h("b", claim.value), h("span", dice(facesOf(claim.value)), basName(claim.value))),
      throws > 1 && h("p.chip.warning", throwCount(throws)),
    ),
    h(
      "div.chance",
      h("b.dial", { style: { "--share": chance } }, h("span", percent(chance))),
      h(
        "p",
        claim.value === 21
          ? _("chance that a fresh throw matches it")
          : _("chance that a fresh throw beats it"),
      ),
    ),
  );
}

const idle = (title, text) =>
  h("div.idle", { key: title }, h("span.cup"), h("div", h("p.shout", title), h("p.question", text)));

function middle(game) {
  if (game.phase === "lifting") return lifting(game);
  if (game.phase === "faces")
    return idle(_("What is under the cup?"), _("Is it really %(value)s?", game.claim));
  if (isRevealing(game)) return reveal(game);
  if (game.finished) return idle(_("Game over"));
  return game.claim ? standingClaim(game) : idle(_("Round %(round)s", game), _("Any claim may open."));
}

function ladder({ ladder: values, legal_claims: legal, claim, claims }) {
  const rung = (value) =>
    h(
      "button.rung",
      {
        type: "button",
        disabled: !legal.includes(value),
        "aria-current": value === claim?.value,
        class: {
          climbed: claims.some((made) => made.value === value),
          bas: basName(value),
          top: value === values.at(-1),
        },
        onclick: () => act("claim", { value }),
      },
      value,
    );
  return h("div.ladder", { role: "group", "aria-label": _("Claim") }, values.map(rung));
}

function task({ phase, read, throws }) {
  if (phase === "lifting" || phase === "faces") return _("doubts");
  if (read) return _("make your claim");
  if (phase === "open") return _("opens: throw and claim");
  return phase === "answer" && !throws ? _("believe or doubt?") : _("throw and claim");
}

function prompt(game) {
  const { players, turn, phase, read, throws, direction } = game;
  const { pressed } = table.state;
  const move = (key, label, onclick) =>
    button(legend([key], label), onclick, { key: label, "data-button": key });
  const onward = direction > 0 ? ["clockwise", _("Clockwise")] : ["anticlockwise", _("Anticlockwise")];
  return h(
    "section.prompt",
    h(
      "div.actor",
      h("h2", playerName(players[turn].name), h("span", task(game))),
      h(
        "p.row",
        h(
          "span.chip.onward",
          { title: onward[1] },
          h("span", { role: "img", "aria-label": onward[1] }, icon(onward[0])),
          h("span", _("Next: %(name)s", players[game.claims_to])),
        ),
        read && h("span.chip.good", icon("tick"), _("Dice read")),
        throws > 1 && h("span.chip.warning", throwCount(throws)),
      ),
    ),
    h(
      "div.moves",
      pressed.length > 0 && h("span.legend.pressed", pressed.map(keycap), keycap("?")),
      pressed.length === 0 && can("claim") && h("span.on-panel", legend(["1–6", "1–6"], _("Claim"))),
      phase === "faces" &&
        button(legend(["1–6", "1–6"], _("Type in the dice")), () => typeThrow(), { key: "faces" }),
      can("believe") && move("ok", _("I believe it"), () => act("believe")),
      can("doubt") && move("doubt", _("I doubt it"), () => act("doubt")),
      isRevealing(game) &&
        !throws &&
        button(_("Misread?"), correctDice, { key: "correct", class: { quiet: true } }),
    ),
  );
}

export const view = (game) =>
  h(
    "div.kocka-bas",
    h("section.middle", middle(game)),
    !game.finished && [prompt(game), ladder(game)],
    ring(game, isRevealing(game) ? game.reveal.loser : null),
  );
