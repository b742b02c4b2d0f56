import { _, decimal } from "../../lib/i18n.js";
import { hintSwitch } from "../../table/hints.js";
import { actor } from "../../table/table.js";
import { report, turns } from "./recap.js";
import { view } from "./view.js";
import { THROWS } from "./words.js";

/** @type {Record<string, ReturnType<Family["describe"]>>} */
const DESCRIPTIONS = {
  yacht: {
    blurb: _("Three throws a turn to make straights, full houses and the poker."),
    emblem: [3, 3, 5, 5, 5],
  },
  yahtzee: {
    blurb: _("Thirteen boxes, a bonus and a joker."),
    emblem: [6, 6, 6, 6, 6],
  },
  yatzy: {
    blurb: _("The Nordic sheet: fifteen boxes, with pairs and a big bonus."),
    emblem: [1, 2, 3, 4, 5],
  },
};

/** @param {Yacht} game */
function tip(game) {
  if (game.throws === 0) return _("You are %(name)s. Shake the cup.", actor(game));
  if (game.throws < THROWS)
    return _("Click dice on the window to put them aside, and shake again. Or fill a box.");
  return _("That was the last throw. Fill a box with the two buttons shown beside it.");
}

/** @type {Family<Yacht, StoredYacht, SheetStanding>} */
export default {
  describe: (kind) => DESCRIPTIONS[kind] ?? DESCRIPTIONS.yacht,
  status: ({ round, sheet }) => [_("Round %(round)s of %(total)s", { round, total: sheet.boxes.length })],
  view,
  fitsScreen: true,
  plain: ["throw", "five_alike", "score", "bonus", "extra", "question", "take_up"],
  turns,
  menu: hintSwitch,
  report,
  columns: [
    [_("Best"), (row) => row.best ?? "–"],
    [_("Average"), (row) => (row.average === null ? "–" : decimal(row.average))],
  ],
  demo: { secret: false, tip },
};
