import { _, decimal, percent } from "../../lib/i18n.js";
import { hintSwitch } from "../../table/hints.js";
import { actor, can } from "../../table/table.js";
import { report, turns } from "./recap.js";
import { view } from "./view.js";

/** @param {Farkle} game */
function tip(game) {
  if (game.throws === 0) return _("You are %(name)s. Shake the cup.", actor(game));
  return can("bank")
    ? _("Click dice that score to put them aside, and shake again. Or press OK to bank.")
    : _("Click dice that score to put them aside, and shake again. You need %(least)s to bank.", game);
}

/** @type {Family<Farkle, StoredFarkle, FarkleStanding>} */
export default {
  describe: () => ({
    blurb: _("Six dice. Bank your points, or risk them on one more throw."),
    emblem: [1, 1, 1, 5, 5],
  }),
  status: ({ round, closer, rules, finished }) => [
    closer === null || finished ? _("Round %(round)s", { round }) : _("Last round"),
    _("To %(target)s", rules),
  ],
  view,
  fitsScreen: true,
  typesThrownDice: true,
  plain: ["throw", "stake", "hot_dice", "score", "farkle", "question", "take_up"],
  turns,
  menu: hintSwitch,
  report,
  columns: [
    [_("Best turn"), (row) => row.best_turn || "–"],
    [_("Average turn"), (row) => (row.turns ? decimal(row.banked / row.turns) : "–")],
    [_("Farkles"), (row) => (row.turns ? percent(row.farkles / row.turns) : "–")],
  ],
  demo: { secret: false, tip },
};
