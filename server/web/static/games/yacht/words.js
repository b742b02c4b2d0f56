// What the boxes and moves are called.

import { h } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { dice } from "../../lib/pieces.js";
import { whoWon } from "../../table/ending.js";

export const ROUNDS = 12;
export const THROWS = 3;

/** In the order of the sheet and of the panel's buttons. */
export const BOX_NAMES = {
  ones: _("Ones"),
  twos: _("Twos"),
  threes: _("Threes"),
  fours: _("Fours"),
  fives: _("Fives"),
  sixes: _("Sixes"),
  four_of_a_kind: _("Four of a kind"),
  full_house: _("Full house"),
  short_straight: _("Short straight"),
  long_straight: _("Long straight"),
  poker: _("Poker"),
  chance: _("Chance"),
};

export const throwNumber = (number) => _("Throw %(number)s of %(total)s", { number, total: THROWS });

export function moveName({ type, box, faces }) {
  if (type === "score") return h("span.move", _("Score %(box)s", { box: BOX_NAMES[box] }));
  return h("span.move", faces.length ? [_("Keep"), " ", dice(faces)] : _("Throw all five again"));
}

export function scored({ players, last_score: { seat, box, points } }) {
  const values = { name: players[seat].name, box: BOX_NAMES[box] };
  return ngettext(
    "%(name)s: %(box)s, %(count)s point.",
    "%(name)s: %(box)s, %(count)s points.",
    points,
    values,
  );
}

export function call(game, { type }) {
  const next = game.finished ? whoWon(game) : _("%(name)s to throw.", game.players[game.turn]);
  if (type === "throw" || type === "correct")
    return game.dice.length ? `${game.dice.join(", ")}.` : scored(game);
  if (type === "score") return `${scored(game)} ${next}`;
  return ["start", "finish"].includes(type) ? next : null;
}
