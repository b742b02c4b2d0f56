import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { icon } from "../lib/pieces.js";
import { table } from "./table.js";

/** Old pictures are dropped, so one may not load. @param {Event} event */
const hideFigure = ({ target }) =>
  /** @type {Element} */ (target).parentElement?.toggleAttribute("hidden", true);

/** Where the dice last shown came from: the picture that was read, a computer or a screen. @param {Game} game */
export function evidence({ picture, photo, by_computer: byComputer, on_screen: onScreen }) {
  if (byComputer) return h("figure.evidence.told", icon("robot"), h("figcaption", _("The computer's throw")));
  if (onScreen) return h("figure.evidence.told", icon("phone"), h("figcaption", _("Rolled on a screen")));
  if (!picture) return null;
  const below = table.state.mount === "below" && !photo;
  const camera = below ? _("Camera, from below") : _("Camera");
  return h(
    "figure.evidence",
    { key: picture, class: { photo, below } },
    h("figcaption", photo ? _("From the photo") : camera),
    h("img", { src: picture, alt: "", onerror: hideFigure }),
    below && h("small", _("top = 7 − bottom")),
  );
}
