import { _, decimal } from "../../lib/i18n.js";
import { hintSwitch } from "./coach.js";
import { report } from "./review.js";
import { view } from "./view.js";
import { ROUNDS, THROWS, call } from "./words.js";

function tip({ players, turn, throws }) {
  if (throws === 0) return _("You are %(name)s. Shake the cup.", players[turn]);
  if (throws < THROWS)
    return _("Keep dice with 1 to 5 and shake again, or fill a box with the two buttons shown beside it.");
  return _("That was the last throw. Fill a box with the two buttons shown beside it.");
}

export default {
  blurb: _("Three throws a turn to make straights, full houses and the poker."),
  emblem: [3, 3, 5, 5, 5],
  diceCount: 5,
  status: ({ round }) => [_("Round %(round)s of %(total)s", { round, total: ROUNDS })],
  view,
  call,
  menu: hintSwitch,
  report,
  columns: [
    [_("Best"), (row) => row.best ?? "–"],
    [_("Average"), (row) => (row.average === null ? "–" : decimal(row.average))],
  ],
  demo: {
    players: ["Anna", "Boris"],
    secret: false,
    tip,
    shown: (game) => (game.dice.length ? game.dice : null),
  },
};
