// Names that are nearly the same, so that a slip of the thumb does not make a second person.

import { h } from "../lib/dom.js";
import { _, language } from "../lib/i18n.js";
import { button } from "../lib/pieces.js";

/** @typedef {{ name: string, to: string, merged: boolean }} Former */

// Shorter names are all one letter from each other.
const SHORTEST_WITH_TYPO = 4;

/** @type {(one: string, other: string) => boolean} */
export const sameName = (one, other) => one.localeCompare(other, language, { sensitivity: "accent" }) === 0;

/** Without capitals, accents, spaces and marks. @param {string} name */
const letters = (name) => [
  ...name
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}\p{P}\s]/gu, ""),
];

/**
 * Whether they differ only in accents and spacing, by one letter, or by two letters that changed places.
 * @type {(name: string, other: string) => boolean}
 */
function isNear(name, other) {
  const [one, two] = [letters(name), letters(other)];
  const longest = Math.max(one.length, two.length);
  while (one.length > 0 && one[0] === two[0]) for (const each of [one, two]) each.shift();
  while (one.length > 0 && one.at(-1) === two.at(-1)) for (const each of [one, two]) each.pop();
  const differing = [...one, ...two].join("");
  if (differing === "") return true;
  // "Player 1" and "Player 2" are numbered to tell them apart.
  if (longest < SHORTEST_WITH_TYPO || /\d/.test(differing)) return false;
  const areSwapped = one.length === 2 && two.length === 2 && one[0] === two[1] && one[1] === two[0];
  return areSwapped || (one.length <= 1 && two.length <= 1);
}

/** @type {(name: string, known: string[]) => string[]} */
export const nearNames = (name, known) =>
  known.filter((other) => !sameName(name, other) && isNear(name, other));

/**
 * For each of `names` that is new, a button for each regular who is nearly called so, or once was,
 * and is not among them.
 * @type {(names: string[], regulars: string[], choose: (typed: string, regular: string) => void, former?: Former[]) => View}
 */
export function nearNameOffers(names, regulars, choose, former = []) {
  /** @type {(name: string, others: string[]) => boolean} */
  const isAmong = (name, others) => others.some((other) => sameName(other, name));
  const absent = regulars.filter((regular) => !isAmong(regular, names));
  /** @type {(typed: string, name: string) => View} */
  const offer = (typed, name) =>
    button(_("Is “%(typed)s” %(name)s?", { typed, name }), () => choose(typed, name));
  /** @param {string} typed */
  const meant = (typed) => {
    const now = former.filter(({ name, to }) => sameName(name, typed) && !isAmong(to, names));
    return [...new Set([...now.map(({ to }) => to), ...nearNames(typed, absent)])];
  };
  const offers = names
    .filter((typed, index) => typed && !isAmong(typed, [...regulars, ...names.slice(0, index)]))
    .flatMap((typed) => meant(typed).map((name) => offer(typed, name)));
  return offers.length > 0 && h("div.row.near-names", { role: "status" }, offers);
}
