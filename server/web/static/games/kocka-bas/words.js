// What the game's values and moments are called.

import { _, ngettext } from "../../lib/i18n.js";
import { briefly } from "../../lib/pieces.js";
import { whoWon } from "../../table/ending.js";

const BAS_NAMES = {
  11: _("Bas of ones"),
  22: _("Bas of twos"),
  33: _("Bas of threes"),
  44: _("Bas of fours"),
  55: _("Bas of fives"),
  66: _("Bas of sixes"),
};

export const basName = (value) => BAS_NAMES[value];
export const valueName = (value) => basName(value) ?? value;
export const facesOf = (value) => [Math.floor(value / 10), value % 10];

export const verdict = (truthful) => (truthful ? _("True!") : _("Bluff!"));

// These two are written with a name cut short, and spoken with all of it.
const inFull = (player) => player;

export const doubts = (game, naming = briefly) => _("%(name)s doubts!", naming(game.players[game.turn]));

export function penalty({ players, rules, reveal }, naming = briefly) {
  const loser = naming(players[reveal.loser]);
  if (players[reveal.loser].status === "out") return _("%(name)s is out.", loser);
  return rules.scoring === "lives"
    ? ngettext("%(name)s loses %(count)s life.", "%(name)s loses %(count)s lives.", reveal.points, loser)
    : ngettext("%(name)s gets %(count)s fault.", "%(name)s gets %(count)s faults.", reveal.points, loser);
}

const next = (game) => (game.finished ? whoWon(game) : _("%(name)s opens.", game.players[game.turn]));

function outcome(game) {
  const { value, truthful, reversed } = game.reveal;
  const parts = [
    `${valueName(value)}.`,
    verdict(truthful),
    penalty(game, inFull),
    reversed && _("Play changes direction."),
  ];
  return [...parts, (game.finished || !game.claim) && next(game)].filter(Boolean).join(" ");
}

export function call(game, { type }) {
  const { players, claim, phase, turn } = game;
  if (phase === "lifting") return doubts(game, inFull);
  if (phase === "faces") return `${doubts(game, inFull)} ${_("What is under the cup?")}`;
  if (type === "claim") {
    const values = {
      name: players[claim.seat].name,
      value: valueName(claim.value),
      next: players[turn].name,
    };
    return _("%(name)s claims %(value)s. %(next)s to answer.", values);
  }
  if (type === "believe") return _("%(name)s believes.", players[turn]);
  // A throw that leaves no throw on the plate gave the faces that a doubt was waiting for.
  if (type === "doubt" || type === "correct" || (type === "throw" && !game.throws)) return outcome(game);
  if (game.finished || ["start", "void"].includes(type)) return next(game);
  return null;
}
