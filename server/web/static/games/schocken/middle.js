// The middle of the table: the stock, and the dice in play, a question or the last round's verdict.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";
import { button, dice, die, keycap, legend } from "../../lib/pieces.js";
import { evidence } from "../../table/evidence.js";
import { act, can, table } from "../../table/table.js";
import { toggleHold } from "../../table/turn.js";
import { pile } from "./places.js";
import { payment, valueName } from "./words.js";

/** Tells one throw from the next. @param {Schocken} game */
const throwOf = ({ id, round, turn, throws }) => [id, round, turn, throws].join();

/** @type {(game: Schocken, hand: SchockenHand) => View} */
function inPlay(game, { faces, value, unsure }) {
  const thrown = game.dice.map((face, position) => {
    const isOut = game.held_positions.includes(position);
    return h(
      "button.put-out",
      {
        type: "button",
        "aria-pressed": isOut,
        disabled: !can("hold"),
        onclick: () => toggleHold(game, throwOf, position),
      },
      die(face),
      h(
        "small",
        { "aria-hidden": true },
        isOut ? _("Put out") : can("hold") && h("span.on-panel", keycap(String(position + 1))),
      ),
    );
  });
  const isAsThrown = game.dice.join() === faces?.join();
  return [
    h("div.in-play", { key: throwOf(game), role: "group", "aria-label": _("Dice") }, thrown),
    value && h("p.verdict", isAsThrown ? [valueName(value), unsure && "?"] : _("Now throw again")),
  ];
}

/** @type {(game: Schocken, question: NonNullable<Schocken["question"]>) => View} */
function whichKept({ keeps }, { thrown, count, missing }) {
  const answers = keeps
    .filter((faces) => faces.length === count)
    .map((faces) => button(dice(faces), () => act("keep", { faces })));
  const rolledOff = thrown.length
    ? _("If a die rolled off, throw it in beside the others.")
    : _("If a die rolled off, undo and throw again.");
  return [
    h("p.verdict", _("Which dice did you keep?")),
    h("div.row.answers", answers),
    missing && h("p", rolledOff),
  ];
}

/** @type {(game: Schocken, hand: SchockenHand) => View} */
function atOnce({ players, phase }, { seat }) {
  /** @type {(key: string, label: string, yes: boolean) => View} */
  const reply = (key, label, yes) =>
    button(legend(phase === "ask" ? [key] : [], label), () => act("at_once", { seat, yes }));
  return h(
    "div.at-once",
    h("p", _("%(name)s, did you throw all three at once?", briefly(players, seat))),
    h("div.row.answers", reply("ok", _("At once"), true), reply("doubt", _("Some were out"), false)),
  );
}

/** @type {(game: Schocken, result: SchockenResult) => View} */
const verdict = ({ players, finished }, result) => [
  h("p.verdict", { key: result.round }, payment(result, players)),
  result.lost_half && !finished && h("p", _("%(name)s loses the half.", briefly(players, result.worst))),
];

/** @param {Schocken} game */
function centre(game) {
  const { hand, question, result, players, turn } = game;
  const unsure = game.hands.find((each) => each.unsure && (game.phase === "throw" || each.seat === turn));
  if (question) return whichKept(game, question);
  if (hand) return inPlay(game, hand);
  if (game.phase === "lift")
    return [h("span.cup"), h("p.verdict", _("%(name)s, lift your cup.", briefly(players, turn ?? 0)))];
  if (unsure) return atOnce(game, unsure);
  if (result && game.result_stands) return verdict(game, result);
  if (game.finished) return h("p.verdict", _("Game over"));
  const worst = game.hands.find(({ seat }) => seat === game.worst)?.value;
  if (worst) return h("p.verdict", _("To beat: %(value)s", { value: valueName(worst) }));
  const advice =
    table.state.camera || game.hands.length > 0
      ? _("Throw all three")
      : _("Play the round, and tap who lost. Or enter each throw.");
  return [h("span.cup"), h("p", advice)];
}

/** @param {Schocken} game */
export const middle = (game) =>
  h(
    "section.table-middle",
    h("div.stock", h("p.eyebrow", _("Stock")), pile(game.stock), h("b", { "aria-hidden": true }, game.stock)),
    h("div.centre", centre(game)),
    h("div.source", game.hand && evidence(game)),
  );
