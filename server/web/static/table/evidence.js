import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { table } from "./table.js";

/** The camera's picture of the dice last shown, if there is one. Old pictures are dropped, so it may not load. */
export function evidence({ picture }) {
  if (!picture) return null;
  const below = table.state.mount === "below";
  return h(
    "figure.evidence",
    { key: picture },
    h("figcaption", below ? _("Camera, from below") : _("Camera")),
    h("img", { src: picture, alt: "", onerror: ({ target }) => (target.parentNode.hidden = true) }),
    below && h("small", _("top = 7 − bottom")),
  );
}
