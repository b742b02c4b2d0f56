// The small things every screen is made of.

import { h, range } from "./dom.js";
import { _ } from "./i18n.js";

export const FACES = range(6, 1);

/** A die showing `face`, or a question mark without one. */
export const die = (face) =>
  h("span.die", { "data-face": face ?? "?", role: "img", "aria-label": face ?? _("unknown") });

export const dice = (faces) => h("span.dice", faces.map(die));

/** One of the icons in css/icons.css, in the colour of the text. */
export const icon = (name) => h("span.icon", { "data-icon": name, "aria-hidden": true });

export const buttonName = (button) => ({ ok: _("OK"), doubt: _("Doubt"), undo: _("Undo") })[button] ?? button;

/** A panel button, as the legends draw it. */
export const keycap = (button) => h("kbd.keycap", { "data-button": button }, buttonName(button));

/** Panel buttons and what pressing them does. */
export const legend = (buttons, meaning) =>
  h(
    "span.legend",
    buttons.map(keycap),
    h("span", { class: { "same-as-key": meaning === buttonName(buttons[0]) } }, meaning),
  );

// Stepping by the golden angle keeps neighbours' hues far apart however many play.
export const seatColour = (seat) => ({ "--hue": Math.round(38 + seat * 137.5) % 360 });

export const avatar = (name, seat) =>
  h("span.avatar", { style: seatColour(seat), "aria-hidden": true }, [...name][0].toUpperCase());

/** A player's name, which never changes the direction or the layout of the text around it. */
export const playerName = (name) => h("bdi.name", { title: name }, name);

const BRIEF_LETTERS = 12;

/** A player's name, cut short enough to leave room for the rest of a sentence on the scoreboard. */
export function briefly({ name }) {
  const letters = [...name];
  return {
    name: letters.length > BRIEF_LETTERS + 1 ? `${letters.slice(0, BRIEF_LETTERS).join("").trim()}…` : name,
  };
}

export const button = (label, onclick, options = {}) =>
  h("button.button", { type: "button", onclick, ...options }, label);

export const link = (label, href, options = {}) => h("a.button", { href, ...options }, label);
