// The small things every screen is made of.

import { h, range } from "./dom.js";
import { _, percent } from "./i18n.js";

/** @import { Options } from "./dom.js" */

export const FACES = range(6, 1);

/** A die showing `face`, or a question mark without one. @param {number | null} [face] */
export const die = (face) =>
  h("span.die", { "data-face": face ?? "?", role: "img", "aria-label": face ?? _("unknown") });

/** @param {(number | null)[]} faces */
export const dice = (faces) => h("span.dice", faces.map(die));

/** One of the icons in css/icons.css, in the colour of the text. @param {string} name */
export const icon = (name) => h("span.icon", { "data-icon": name, "aria-hidden": true });

/** @param {string} button */
export const buttonName = (button) => ({ ok: _("OK"), doubt: _("Doubt"), undo: _("Undo") })[button] ?? button;

/** A panel button, as the legends draw it. A table with no panel hides it. @param {string} button */
export const keycap = (button) => h("kbd.keycap", { "data-button": button }, buttonName(button));

/** Panel buttons and what pressing them does. @type {(buttons: string[], meaning: View) => View} */
export const legend = (buttons, meaning) =>
  h(
    "span.legend",
    buttons.map(keycap),
    h("span", { class: { "same-as-key": meaning === buttonName(buttons[0]) } }, meaning),
  );

/** Stepping by the golden angle keeps neighbours' hues far apart however many play. @param {number} seat */
export const seatColour = (seat) => ({ "--hue": Math.round(38 + seat * 137.5) % 360 });

/** @type {(player: Named, seat: number) => View} */
export const avatar = ({ name, computer }, seat) =>
  computer
    ? h("span.avatar", { style: seatColour(seat), role: "img", "aria-label": _("Computer") }, icon("robot"))
    : h("span.avatar", { style: seatColour(seat), "aria-hidden": true }, [...name][0].toUpperCase());

/** @type {(label: View, onclick: () => unknown, options?: Options) => View} */
export const button = (label, onclick, options = {}) =>
  h("button.button", { type: "button", onclick: () => onclick(), ...options }, label);

/** @type {(label: View, href: string, options?: Options) => View} */
export const link = (label, href, options = {}) => h("a.button", { href, ...options }, label);

/** @type {(label: View, chosen: boolean, onchange: () => void, name: string) => View} */
export const radio = (label, chosen, onchange, name) =>
  h(
    "label.radio",
    { class: { chosen } },
    h("input", { type: "radio", name, checked: chosen, onchange }),
    label,
  );

/** @type {(game: string, progress: Progress, options?: Options) => View} */
export const coachAtWork = (game, { progress }, options = {}) =>
  h(
    "p.chip",
    options,
    icon("bulb"),
    _("The coach is working out %(game)s: %(done)s", { game, done: percent(progress) }),
  );

/**
 * A table of `rows`, each named by the first column. On a phone every figure carries its own heading.
 * @type {<Row>(rows: Row[], columns: Column<Row>[]) => View}
 */
export function dataTable(rows, [first, ...columns]) {
  const headings = [first, ...columns].map(([heading]) => h("th", { scope: "col" }, heading));
  const lines = rows.map((row) =>
    h(
      "tr",
      h("th", { scope: "row" }, first[1](row)),
      columns.map(([heading, content]) => h("td", { "data-heading": heading }, content(row))),
    ),
  );
  return h("div.card.data", h("table", h("thead", h("tr", headings)), h("tbody", lines)));
}
