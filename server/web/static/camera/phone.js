// The page /camera/phone: leads a phone to HTTPS, and there makes it the table's camera.

import { access } from "../lib/access.js";
import { byId, h, pause } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, icon, link } from "../lib/pieces.js";
import { effect, mount, reactive } from "../lib/signals.js";
import {
  certificateWarning,
  fetchPicture,
  keyNeeded,
  outlines,
  secrecyVeil,
  veil,
  verdict,
} from "./picture.js";
import { Sender } from "./sender.js";

const OUTLINES_MS = 600;
const PRIMARY = { class: { primary: true } };

const sender = new Sender(/** @type {HTMLVideoElement} */ (byId("video")));
const page = reactive({ camera: /** @type {CameraState | null} */ (null) });

const backLink = () =>
  link(_("Back to the game"), isSecureContext ? `${access.address ?? ""}/play` : "/play");

const beforeHttps = () => [
  h("section.card.stack", h("h2", _("First comes a warning")), certificateWarning()),
  link(_("Go on to the warning"), "/camera/https", PRIMARY),
  backLink(),
];

/** @param {string} failure */
const beforeStart = (failure) => [
  failure && h("p.card.caution", { role: "alert" }, icon("warning"), failure),
  h(
    "ol.card.placing",
    h("li", _("Stack books about 20 cm high, beside a tray or a plain cloth.")),
    h("li", _("Lay the phone on top, screen up, with its camera over the edge. Plug it in if you can.")),
    h("li", _("Start, and throw a few dice to aim. Play on another screen.")),
  ),
  button([icon("camera"), _("Start the camera")], () => sender.start(), PRIMARY),
  backLink(),
];

/** @param {CameraState} state */
const statusChip = ({ connected, calibration }) =>
  connected || calibration?.running
    ? h("span.chip.good", _("The table is watching"))
    : h("span.chip.warning", _("The table sees nothing"));

function whileSending() {
  const { state, mayShow, awake, nextLens } = sender.status;
  const { camera } = page;
  return [
    h(
      "div.row",
      h("p.grow", { role: "status" }, state === "sending" && camera && statusChip(camera)),
      button(_("Stop"), () => sender.stop()),
    ),
    h("div.verdict", mayShow && camera?.picture && verdict(camera.picture)),
    nextLens && state !== "starting" && button(_("Switch the lens"), () => sender.switchLens()),
    !awake &&
      h("p.caution", icon("warning"), _("The screen may go to sleep. Turn off auto-lock and battery saver.")),
  ];
}

function overlay() {
  const { state, mayShow } = sender.status;
  const { camera } = page;
  if (mayShow) return camera?.picture && outlines(camera.picture);
  if (state === "offline") return veil("warning", h("p", _("No connection to the table. Trying again…")));
  if (state === "blind") return veil("warning", h("p", _("The camera has stopped. Trying again…")));
  if (state === "sending" && camera?.hidden) return secrecyVeil(camera.hidden);
  return veil("camera", h("p", _("Waiting for a picture…")));
}

function content() {
  const { state, failure } = sender.status;
  if (!access.has_key) return keyNeeded();
  if (!isSecureContext) return beforeHttps();
  return state === "off" ? beforeStart(failure) : whileSending();
}

effect(() => {
  byId("viewfinder").hidden = sender.status.state === "off";
  // A browser may pause a video that is out of the layout, so it is only made invisible.
  byId("video").classList.toggle("shown", sender.status.mayShow);
});
mount(byId("overlay"), overlay);
mount(byId("content"), content);

sender.resume();
while (true) {
  await pause(OUTLINES_MS);
  page.camera =
    sender.status.state === "sending" && !document.hidden ? await fetchPicture("?outlines") : null;
}
