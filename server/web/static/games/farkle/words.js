// What Farkle's moves are called, and sums on faces.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { dice } from "../../lib/pieces.js";

/** @param {FarkleMove} move */
export const moveName = (move) =>
  h("span.move", move.type === "bank" ? _("Bank") : [_("Keep"), " ", dice(move.faces)]);

/** @type {(faces: number[], face: number) => number} */
export const countOf = (faces, face) => faces.filter((each) => each === face).length;

/** Whether this die is one of `some`, which are taken from the left. @type {(faces: number[], place: number, some: number[]) => boolean} */
export const isOneOf = (faces, place, some) =>
  countOf(faces.slice(0, place), faces[place]) < countOf(some, faces[place]);

/** @type {(faces: number[], some: number[]) => number[]} */
export const without = (faces, some) => faces.filter((_face, place) => !isOneOf(faces, place, some));
