// The dice of the turn: which of them score, and the ways to set them aside.

import { h } from "../../lib/dom.js";
import { _, ngettext, percent } from "../../lib/i18n.js";
import { button, dice, die, keycap } from "../../lib/pieces.js";
import { act, can } from "../../table/table.js";
import { hold, throwOf } from "../../table/turn.js";

/** @type {(faces: number[], face: number) => number} */
const countOf = (faces, face) => faces.filter((each) => each === face).length;

/** Whether this die is one of `some`, which are taken from the left. @type {(faces: number[], place: number, some: number[]) => boolean} */
const isOneOf = (faces, place, some) =>
  countOf(faces.slice(0, place), faces[place]) < countOf(some, faces[place]);

/** @type {(faces: number[], some: number[]) => number[]} */
const without = (faces, some) => faces.filter((_face, place) => !isOneOf(faces, place, some));

/** @param {FarkleMove} move */
export const moveName = (move) =>
  h("span.move", move.type === "bank" ? _("Bank") : [_("Keep"), " ", dice(move.faces)]);

/** @type {(way: Way, faces: number[]) => boolean} */
const isWay = (way, faces) => way.faces.join() === faces.join();

/** The way that is held; until one is, that with the most points. @param {Farkle} game */
export const chosenWay = ({ ways, held }) => ways.find((way) => isWay(way, held)) ?? ways[0];

/** A die comes and goes with those that it needs to score. @type {(game: Farkle, face: number, wanted: boolean) => number[]} */
function heldAfterTap({ ways, held }, face, wanted) {
  const bySize = ways.map((way) => way.faces).sort((one, other) => one.length - other.length);
  const count = countOf(held, face);
  return wanted
    ? (bySize.find((faces) => without(held, faces).length === 0 && countOf(faces, face) > count) ?? held)
    : (bySize.reverse().find((faces) => without(faces, held).length === 0 && countOf(faces, face) < count) ??
        []);
}

/** @param {Farkle} game */
export function hand(game) {
  const { dice: faces, aside, held, ways } = game;
  const thrown = faces.map((face, place) => {
    const isHeld = isOneOf(faces, place, held);
    const scores = ways.some((way) => isOneOf(faces, place, way.faces));
    return h(
      "button.farkle-die",
      {
        type: "button",
        "aria-pressed": isHeld,
        class: { scores },
        disabled: !(scores && can("hold")),
        onclick: () => hold(game, throwOf, (now) => ({ faces: heldAfterTap(now, face, !isHeld) })),
      },
      die(face),
      h("small", isHeld ? _("Held") : scores && _("Scores")),
    );
  });
  return h(
    "div.farkle-hand",
    { key: throwOf(game), role: "group", "aria-label": _("Dice") },
    aside.map((face) => h("span.farkle-die.earlier", die(face), h("small", _("Aside")))),
    thrown,
  );
}

/** @param {Way} way */
export const risk = ({ left, farkle_chance: chance }) =>
  ngettext("Throw %(count)s die: %(chance)s farkle", "Throw %(count)s dice: %(chance)s farkle", left, {
    chance: percent(chance),
  });

/** The best way to keep each number of dice, or the one that is held. @param {Farkle} game */
export function wayChoices(game) {
  const { ways, held, aside_points: before } = game;
  const offered = [chosenWay(game), ...ways]
    .filter((way, index, all) => all.findIndex(({ faces }) => faces.length === way.faces.length) === index)
    .sort((one, other) => one.faces.length - other.faces.length);
  const choices = offered.map((way) =>
    button(
      [
        h("span.on-panel", keycap(String(way.faces.length))),
        dice(way.faces),
        h("b", before + way.points),
        h("small", percent(way.farkle_chance)),
      ],
      () => hold(game, throwOf, (now) => ({ faces: isWay(way, now.held) ? [] : way.faces })),
      { "aria-pressed": isWay(way, held), disabled: !can("hold"), title: risk(way) },
    ),
  );
  return [
    h("p.keep-key", _("Chance of a farkle if you throw on")),
    h("div.keep-choices", { role: "group", "aria-label": _("Keep") }, choices),
  ];
}

/** @type {(game: Farkle, asked: NonNullable<Farkle["question"]>) => View} */
export function whichKept({ aside, dice: last }, { thrown, count, missing, choices }) {
  const answers = choices.map((kept) => {
    const faces = kept.length > 0 ? without(kept, aside) : last;
    return button([h("span.on-panel", keycap(String(faces.length))), dice(faces)], () =>
      act("keep", { faces: kept }),
    );
  });
  return h(
    "div.farkle-question",
    h("p", count === null ? _("Now on the table:") : _("Just thrown:"), " ", dice(thrown)),
    answers.length > 0 && [h("b", _("Which dice did you keep?")), h("div.keep-choices", answers)],
    missing && h("p", _("If a die rolled off, throw it in beside the others.")),
    count === null && h("p", _("If this is the next player's throw, undo it and bank first.")),
  );
}
