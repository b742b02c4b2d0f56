import { _ } from "../../lib/i18n.js";
import { hintSwitch } from "../../table/hints.js";
import { entry } from "../../table/menu.js";
import { roll } from "../../table/rolling.js";
import { act, actor, can, table } from "../../table/table.js";
import { report, rounds, tallyColumns } from "./recap.js";
import { view } from "./view.js";

/** @param {KockaBas} game */
function status({ round, rules, read, players }) {
  const total = rules.scoring === "faults" && rules.rounds;
  const recap = rules.recap ? _("All throws are shown after the game") : _("Believed throws stay secret");
  return [
    total ? _("Round %(round)s of %(total)s", { round, total }) : _("Round %(round)s", { round }),
    rules.truth === "at_least" ? _("A stronger throw counts as true") : "",
    rules.loss_on_21 === 2 ? _("21 costs double") : "",
    round === 1 && (table.state.camera || read || players.some(({ computer }) => computer)) ? recap : "",
  ].filter(Boolean);
}

/**
 * Until the cup is up, the table looks as it did when the claim was doubted.
 * @type {(old: KockaBas, game: KockaBas, change: Change) => KockaBas | null}
 */
function suspense(old, game, change) {
  const revealed =
    change.type === "doubt" && game.phase !== "faces" && old.claim?.value === game.reveal?.claim;
  return revealed ? { ...old, phase: "lifting", actions: [], legal_claims: [] } : null;
}

/** @type {(game: KockaBas, atSeat: boolean) => string} */
function tip(game, atSeat) {
  if (game.phase === "faces") {
    return atSeat
      ? _("The cup is at the seat. Set it down on the window, and the table reads it there.")
      : _("Nothing was read under that cup. Press any two numbers to say what lay there.");
  }
  if (game.read || (atSeat && game.phase !== "answer"))
    return _("Peek under the cup, then claim with two number buttons. You may lie!");
  if (game.phase === "answer")
    return _("Now you are %(name)s. Press Doubt, or shake and claim something higher.", actor(game));
  return _("You are %(name)s. Shake the cup.", actor(game));
}

/** @type {Family<KockaBas, StoredKockaBas, BasTally>} */
export default {
  describe: () => ({
    blurb: _("Throw in secret, claim higher than the last, and hope to be believed."),
    emblem: [2, 1],
  }),
  status,
  view,
  plain: [
    "claim",
    "believe",
    "doubt",
    "question",
    "bluff_caught",
    "truth_doubted",
    "point_lost",
    "player_out",
    "direction",
  ],
  turns: rounds,
  suspense,
  diceAreOld: (game) => !game.reveal_stands,
  menu: (game) => [
    entry(_("Roll on the screen"), () => roll(2, true), { disabled: !game.typing || game.phase === "faces" }),
    entry(_("Void the round"), () => act("void"), { disabled: !can("void") }),
    hintSwitch(),
  ],
  report,
  columns: tallyColumns,
  demo: { secret: true, tip },
};
