import { _ } from "../../lib/i18n.js";
import { entry } from "../../table/menu.js";
import { act, can } from "../../table/table.js";
import { report } from "./recap.js";
import { isRevealing } from "./reveal.js";
import { view } from "./view.js";
import { call } from "./words.js";

function status({ round, rules }) {
  const total = rules.scoring === "faults" && rules.rounds;
  return [
    total ? _("Round %(round)s of %(total)s", { round, total }) : _("Round %(round)s", { round }),
    rules.truth === "at_least" && _("A stronger throw counts as true"),
    rules.loss_on_21 === 2 && _("21 costs double"),
    round === 1 &&
      (rules.recap ? _("All throws are shown after the game") : _("Believed throws stay secret")),
  ].filter(Boolean);
}

/** Until the cup is up, the table looks as it did when the claim was doubted. */
function suspense(old, game, change) {
  const revealed =
    change.type === "doubt" && game.phase !== "faces" && old.claim?.value === game.reveal.claim;
  return revealed && { ...old, phase: "lifting", actions: [], legal_claims: [] };
}

function tip(game) {
  const name = game.players[game.turn].name;
  if (game.phase === "faces")
    return _("Nothing was read under that cup. Press any two numbers to say what lay there.");
  if (game.read) return _("Peek under the cup, then claim with two number buttons. You may lie!");
  if (game.phase === "answer")
    return _("Now you are %(name)s. Press Doubt, or shake and claim something higher.", { name });
  return _("You are %(name)s. Shake the cup.", { name });
}

const outOf = (part, whole) => (whole ? `${part} / ${whole}` : "–");

export default {
  blurb: _("Throw in secret, claim higher than the last, and hope to be believed."),
  emblem: [2, 1],
  diceCount: 2,
  status,
  view,
  call,
  suspense,
  menu: () => entry(_("Void the round"), () => act("void"), { disabled: !can("void") }),
  report,
  columns: [
    [_("Bluffs got away with"), (row) => outOf(row.got_away, row.bluffs)],
    [_("Right doubts"), (row) => outOf(row.right_doubts, row.doubts)],
  ],
  demo: {
    players: ["Anna", "Béla", "Cili", "Dani"],
    secret: true,
    tip,
    shown: (game) => (isRevealing(game) && !game.throws ? game.reveal.faces : null),
  },
};
