import { _, list } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";
import { entry } from "../../table/menu.js";
import { act, actor, can } from "../../table/table.js";
import { report, tallyColumns, turns } from "./recap.js";
import { view } from "./view.js";
import { halfName } from "./words.js";

/** @param {Schocken} game */
const status = ({ half, round, rules }) =>
  [rules.halves === 2 ? halfName(half) : "", _("Round %(round)s", { round })].filter(Boolean);

/** @param {Schocken} game */
function headline({ players, losers }) {
  const names = list(losers.map((seat) => briefly(players, seat).name));
  return losers.length === 1
    ? _("%(name)s loses the game.", { name: names })
    : _("%(names)s lose the game.", { names });
}

/** @param {Schocken} game */
function tip(game) {
  if (game.phase === "lift")
    return _("Nothing was read under that cup. Press any three numbers to say what lay there.");
  if (game.throws === 0) return _("You are %(name)s. Shake the cup.", actor(game));
  return _("Click dice on the window to put them aside, and shake again. Or press OK to stand.");
}

/** @type {Family<Schocken, StoredSchocken, Standing & SchockenTally>} */
export default {
  describe: () => ({
    blurb: _("The German pub game: hunt for ones, throw dark, and leave the chips to the others."),
    emblem: [1, 1, 1],
  }),
  status,
  view,
  headline,
  fitsScreen: true,
  plain: [
    ...["throw", "sixes_turned", "stand", "reveal", "schock_out", "question", "take_up"],
    ...["round_lost", "chips", "stock_empty", "player_out", "player_in"],
    ...["half_lost", "half", "final", "game_lost"],
  ],
  turns,
  menu: () => [
    entry(_("Third throw, dark"), () => act("dark"), { disabled: !can("dark") }),
    entry(_("Void the round"), () => act("void"), { disabled: !can("void") }),
  ],
  report,
  columns: [[_("Games lost"), (row) => row.lost_game], ...tallyColumns],
  demo: { secret: false, tip },
};
