// The Kocka-Bas scoreboard: the ring, the claim in its middle, the ladder and what to do next.

import { h } from "../../lib/dom.js";
import { _, ngettext, percent } from "../../lib/i18n.js";
import { briefly, firstName } from "../../lib/names.js";
import { button, dice, icon, legend } from "../../lib/pieces.js";
import { misreadButton, typeThrow } from "../../table/faces.js";
import { photoButton } from "../../table/photo.js";
import { peekButton, rollButton } from "../../table/rolling.js";
import { act, actor, can, table } from "../../table/table.js";
import { hurryButton, pressedKeys } from "../../table/turn.js";
import { hintButton } from "./coach.js";
import { lifting, revealed, standingReveal } from "./reveal.js";
import { ring } from "./ring.js";
import { basName, facesOf } from "./words.js";

/** @param {number} count */
const throwCount = (count) =>
  count > 1 && h("span.chip.warning", ngettext("%(count)s throw", "%(count)s throws", count));

/** @type {(game: KockaBas, claim: BasClaim) => View} */
function standingClaim(game, { seat, value }) {
  const { claim_throws: throws, claim_shown: shown, players, chance } = game;
  return h(
    "div.claim",
    { key: `${seat} ${value}` },
    h(
      "div.worded",
      h("p.eyebrow", _("%(name)s claims", briefly(players, seat))),
      h("p.value", h("b", value), h("span", dice(facesOf(value)), basName(game, value))),
      h("p.row", throwCount(throws), shown && h("span.chip.warning", _("Its dice have been shown"))),
    ),
    h(
      "div.chance",
      h("b.dial", { style: { "--share": chance } }, h("span", percent(chance))),
      h(
        "p",
        value === 21 ? _("chance that a fresh throw matches it") : _("chance that a fresh throw beats it"),
      ),
    ),
  );
}

/** @type {(title: string, text?: string) => View} */
const idle = (title, text) =>
  h("div.idle", { key: title }, h("span.cup"), h("div", h("p.shout", title), h("p.question", text)));

/** @param {KockaBas} game */
function middle(game) {
  const reveal = standingReveal(game);
  if (game.phase === "lifting") return lifting(game);
  if (game.phase === "faces") {
    const title = _("Is it really %(value)s?", { ...game.claim });
    const lost = _("The cup was shaken before the table saw these dice. Type them in, or void the round.");
    const ways = table.state.camera
      ? _("Set the cup on the window, or photograph or type the dice.")
      : _("Lift the cup. Tap who lost, or photograph or type the dice.");
    return idle(title, game.claim_lost ? lost : ways);
  }
  if (reveal) return revealed(game, reveal);
  if (game.finished) return idle(_("Game over"));
  return game.claim
    ? standingClaim(game, game.claim)
    : idle(
        _("Round %(round)s", game),
        table.state.camera
          ? _("Any claim may open.")
          : _("Play the round, and tap who lost. Or enter each claim."),
      );
}

/** @param {KockaBas} game */
function ladder(game) {
  const { ladder: values, legal_claims: legal, claim, claims } = game;
  const rungs = values.map((value) =>
    h(
      "button.rung",
      {
        type: "button",
        disabled: !can("claim") || !legal.includes(value),
        "aria-current": value === claim?.value,
        class: {
          climbed: claims.some((made) => made.value === value),
          bas: basName(game, value),
          top: value === values.at(-1),
        },
        onclick: () => act("claim", { value }),
      },
      value,
    ),
  );
  return h("div.ladder", { role: "group", "aria-label": _("Claim") }, rungs);
}

/** @param {KockaBas} game */
function task(game) {
  const { phase, read, throws } = game;
  if (phase === "lifting" || phase === "faces") return _("doubts");
  if (game.paused) return _("waits for a person to come back");
  if (actor(game).computer) return _("is thinking…");
  if (read) return _("make your claim");
  if (phase === "open") return _("opens: throw and claim");
  if (can("concede") && !throws) return _("give up or doubt?");
  return phase === "answer" && !throws ? _("believe or doubt?") : _("throw and claim");
}

/** @param {KockaBas} game */
function moves(game) {
  const { pressed } = table.state;
  /** @type {(key: string, label: string, type: string) => View} */
  const answer = (key, label, type) =>
    can(type) && button(legend([key], label), () => act(type), { key, "data-button": key });
  return h(
    "div.moves",
    pressedKeys(),
    pressed.length === 0 && can("claim") && h("span.on-panel", legend(["1–6", "1–6"], _("Claim"))),
    game.phase === "faces" && [
      game.claim_lost ? button(_("Void the round"), () => act("void")) : photoButton(),
      button(legend(["1–6", "1–6"], _("Type in the dice")), typeThrow),
    ],
    hurryButton(),
    hintButton(),
    peekButton(game.read) ||
      (game.typing &&
        !table.state.camera &&
        !game.read &&
        game.phase !== "faces" &&
        !can("doubt") &&
        rollButton(2, true)),
    can("concede")
      ? [
          button(_("I believe it"), () => act("believe"), { key: "believe" }),
          answer("ok", _("I give up"), "concede"),
        ]
      : answer("ok", _("I believe it"), "believe"),
    answer("doubt", _("I doubt it"), "doubt"),
    standingReveal(game) && misreadButton(game),
  );
}

/** @param {KockaBas} game */
function prompt(game) {
  const { players, phase, read, throws, direction } = game;
  const onward = direction > 0 ? ["clockwise", _("Clockwise")] : ["anticlockwise", _("Anticlockwise")];
  return h(
    "section.prompt",
    h(
      "div.actor",
      h("h2", firstName(actor(game), players), h("span.task", task(game))),
      h(
        "p.row",
        h(
          "span.chip.onward",
          { title: onward[1], class: { nobody: phase === "lifting" || phase === "faces" } },
          h("span", { role: "img", "aria-label": onward[1] }, icon(onward[0])),
          h("span", _("Next: %(name)s", briefly(players, game.claims_to))),
        ),
        read &&
          h(
            "span.chip.good",
            icon("tick"),
            actor(game).computer || !table.state.camera ? _("Thrown") : _("Dice read"),
          ),
        throwCount(throws),
      ),
    ),
    moves(game),
  );
}

/** @param {KockaBas} game */
export const view = (game) =>
  h(
    "div.kocka-bas",
    h("section.middle", middle(game)),
    !game.finished && [prompt(game), ladder(game)],
    ring(game, standingReveal(game)),
  );
