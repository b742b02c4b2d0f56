// Players' names. At the table people go by their first names, and are shortened only as far as they differ.

import { h } from "./dom.js";

const BRIEF_LETTERS = 12;
// Such as "Player 1" and "Aunt Mary", whose first word is nobody's name.
const SHORT_ENOUGH = 10;
// Names that part within so many letters differ in the narrowest place.
const ALWAYS_SHOWN = 2;

/** How many letters at the start this name shares with any other. @type {(name: string, others: string[]) => number} */
function inCommon(name, others) {
  const partings = others
    .filter((other) => other !== name)
    .map((other) => [...name, null].findIndex((letter, index) => letter !== [...other][index]));
  return Math.max(0, ...partings);
}

/** "Peter" for Peter Richardson, but "Anna K." beside Anna Szabó. @type {(name: string, company: Named[]) => string} */
function called(name, company) {
  const letters = [...name];
  const firstWord = letters.indexOf(" ");
  if (letters.length <= SHORT_ENOUGH || firstWord < 0) return name;
  const namesakes = company
    .map((other) => other.name)
    .filter((other) => other.split(" ")[0] === name.split(" ")[0]);
  const shared = inCommon(name, namesakes);
  if (shared === 0) return letters.slice(0, firstWord).join("");
  const length = Math.max(shared, firstWord + 1) + 1;
  return length + 1 < letters.length ? `${letters.slice(0, length).join("").trim()}.` : name;
}

/**
 * A name as the start that it shares with another, and the rest.
 * @type {(name: string, others: string[]) => [string[], string[]]}
 */
function split(name, others) {
  const letters = [...name];
  const shared = Math.min(inCommon(name, others), letters.length - 1);
  const wordStart = letters.slice(0, shared).lastIndexOf(" ") + 1;
  const cut = shared - wordStart < ALWAYS_SHOWN ? wordStart : shared;
  return cut <= ALWAYS_SHOWN ? [[], letters] : [letters.slice(0, cut), letters.slice(cut)];
}

/** @type {(name: string, company: Named[]) => [string[], string[]]} */
const splitAsCalled = (name, company) =>
  split(
    called(name, company),
    company.map((other) => called(other.name, company)),
  );

/**
 * It never changes the direction or the layout of the text around it. Where room is short, what the name
 * shares with others gives way first.
 * @type {(name: string, parts: [string[], string[]]) => View}
 */
const drawn = (name, [shared, own]) =>
  h(
    "bdi.name",
    { title: name },
    shared.length > 0 && h("span.shared", shared.join("")),
    h("span", own.join("")),
  );

/** A player's whole name, for lists and records. @type {(player: Named, company?: Named[]) => View} */
export const playerName = ({ name }, company = []) =>
  drawn(
    name,
    split(
      name,
      company.map((other) => other.name),
    ),
  );

/** What a player is called at this table. @type {(player: Named, company: Named[]) => View} */
export const firstName = ({ name }, company) => drawn(name, splitAsCalled(name, company));

/** @type {(letters: string[], most: number) => string} */
const cutTo = (letters, most) =>
  letters.length > most + 1 ? `${letters.slice(0, most).join("").trim()}…` : letters.join("");

/**
 * A seat's `name`, short enough to leave room for the rest of a sentence on the scoreboard.
 * @type {(players: Named[], seat: number) => Named}
 */
export function briefly(players, seat) {
  const [shared, own] = splitAsCalled(players[seat].name, players);
  const start = cutTo(shared, Math.max(BRIEF_LETTERS / 3, BRIEF_LETTERS - own.length));
  return { name: start + cutTo(own, BRIEF_LETTERS - [...start].length) };
}
