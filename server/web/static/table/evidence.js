// The picture that dice were read from, and the question about one die in it that could not be read.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, dice, die, FACES, icon } from "../lib/pieces.js";
import { takePhoto } from "./photo.js";
import { act, actor, table } from "./table.js";

/** Old pictures are dropped, so one may not load. @param {Event} event */
const hideFigure = ({ target }) =>
  /** @type {Element} */ (target).parentElement?.toggleAttribute("hidden", true);

/** @param {boolean} isPhoto */
const isFromBelow = (isPhoto) => table.state.mount === "below" && !isPhoto;

/** Where the dice last shown came from: the picture that was read, a computer or a screen. @param {Game} game */
export function evidence({ picture, photo, by_computer: byComputer, on_screen: onScreen }) {
  if (byComputer) return h("figure.evidence.told", icon("robot"), h("figcaption", _("The computer's throw")));
  if (onScreen) return h("figure.evidence.told", icon("phone"), h("figcaption", _("Rolled on a screen")));
  if (!picture) return null;
  const below = isFromBelow(photo);
  const camera = below ? _("Camera, from below") : _("Camera");
  return h(
    "figure.evidence",
    { key: picture, class: { photo, below } },
    h("figcaption", photo ? _("From the photo") : camera),
    h("img", { src: picture, alt: "", onerror: hideFigure }),
    below && h("small", _("top = 7 − bottom")),
  );
}

/** The throw counts, and one tap completes it. @type {(game: Game, known: number[]) => View} */
export function unclearDie(game, known) {
  const { picture, photo } = game;
  /** @param {number} face */
  const choice = (face) =>
    h("button", { type: "button", onclick: () => act("name_die", { face }) }, die(face));
  return h(
    "section.unclear-die",
    { role: "group", "aria-label": _("One die is unclear. What is on top of it?") },
    h("p.whose", _("The dice of %(name)s", actor(game))),
    h(
      "figure",
      picture && h("img", { src: picture, alt: isFromBelow(photo) ? _("Camera, from below") : "" }),
      dice([...known, null]),
    ),
    h("b", _("One die is unclear. What is on top of it?")),
    h("div.faces", FACES.map(choice)),
    photo
      ? button(_("Another photo"), takePhoto, { class: { quiet: true } })
      : button(_("It is cocked"), () => act("undo"), { class: { quiet: true } }),
  );
}
