// The page /camera: the live picture, the choice of camera and mount, calibration and the bug report.

import { access, change } from "../lib/access.js";
import { byId, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { qrAddress } from "../lib/invitation.js";
import { link, radio } from "../lib/pieces.js";
import { mount, reactive } from "../lib/signals.js";
import { calibrationCard } from "./calibration.js";
import { mountButtons, whereIsIt } from "./mount.js";
import {
  certificateWarning,
  fetchPicture,
  keyNeeded,
  outlines,
  secrecyVeil,
  veil,
  verdict,
} from "./picture.js";

const LIVE_MS = 250;
const IDLE_MS = 1_000;
const A_STREAM = "stream";

const page = reactive({
  camera: /** @type {CameraState | null} */ (null),
  answering: true,
  typingAddress: false,
  /** An answer that was asked for before a change must not undo it on the page. */
  changes: 0,
});

/** @type {(path: string, body: object) => Promise<boolean>} */
async function send(path, body) {
  const changed = await change(path, body);
  page.changes += 1;
  if (changed) page.camera = { ...changed, picture: changed.hidden ? null : page.camera?.picture };
  return Boolean(changed);
}

/** @param {string} source */
function cameraName(source) {
  /** @type {Record<string, string>} */
  const names = {
    auto: _("The first one found"),
    ribbon: _("The Pi's ribbon camera"),
    usb: _("The first webcam"),
    browser: _("A phone"),
    none: _("No camera"),
  };
  if (/^\d+$/.test(source)) return _("Webcam %(number)s", { number: source });
  return names[source] ?? source.replace(/^\/dev\/v4l\/by-id\/(?:usb-)?(.*)-video-index0$/, "$1");
}

/** @param {CameraState} state */
function noPicture({ camera: source, hidden, connected, problem, calibration }) {
  if (!page.answering) return veil("warning", h("p", _("No connection to the table. Trying again…")));
  if (hidden === "game" || (hidden && connected)) return secrecyVeil(hidden);
  if (connected || calibration?.running) return veil("camera", h("p", _("Waiting for a picture…")));
  if (source === "browser")
    return veil("phone", h("p", _("No picture comes from a phone. Start one as the camera.")));
  if (source === "none") return veil("camera", h("p", _("No camera. Photograph the dice, or type them in.")));
  return veil("warning", h("p", _("The camera gives no picture.")), h("p.muted", { lang: "en" }, problem));
}

/** @param {CameraState} state */
function live(state) {
  const still = page.answering ? state.picture : null;
  // Whoever is asked what is on top must look at the dice, and not copy a reading from the wrong side.
  const read = state.calibration?.asks === "faces" || state.asks_mount ? null : still;
  return h(
    "section.stack.live",
    h(
      "div.viewfinder",
      still
        ? [
            h("img", { src: `data:image/jpeg;base64,${still.jpeg}`, alt: _("What the camera sees") }),
            read && outlines(read),
          ]
        : noPicture(state),
    ),
    h("div.verdict", read && verdict(read)),
    state.asks_mount && [
      h("b", whereIsIt()),
      h(
        "div.row.evenly",
        mountButtons((choice) => send("/api/camera", choice)),
      ),
    ],
  );
}

/** @param {CameraState} state */
function choiceCard({ camera: source, choices, mount: chosen, asks_mount: isAsked }) {
  /** @param {{ target: HTMLSelectElement }} event */
  function choose({ target: { value } }) {
    page.typingAddress = value === A_STREAM;
    if (!page.typingAddress) send("/api/camera", { camera: value });
  }

  /** @param {SubmitEvent} event */
  async function useAddress(event) {
    event.preventDefault();
    const address = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("address");
    page.typingAddress = !(await send("/api/camera", { camera: address }));
  }

  /** @type {(value: string, label: string) => View} */
  const side = (value, label) =>
    radio(label, chosen === value && !isAsked, () => send("/api/camera", { mount: value }), "mount");
  const address = {
    name: "address",
    type: "url",
    required: true,
    placeholder: "http://192.168.1.30:8080/video",
  };

  return h(
    "section.card.stack",
    h(
      "label.field",
      h("b", _("Camera in use")),
      h(
        "select",
        { value: page.typingAddress ? A_STREAM : source, onchange: choose },
        choices.map((value) => h("option", { key: value, value }, cameraName(value))),
        h("option", { value: A_STREAM }, _("A network stream…")),
      ),
    ),
    page.typingAddress &&
      h(
        "form.row",
        { onsubmit: useAddress },
        h("input.grow", { ...address, "aria-label": _("The stream's address") }),
        h("button.button.primary", _("Use")),
      ),
    h(
      "fieldset.field",
      h("legend", h("b", _("Where it is"))),
      h("div.segments", side("below", _("Under the window")), side("above", _("Above the dice"))),
    ),
  );
}

/** @param {CameraState} state */
const phoneCard = ({ camera: source, connected }) =>
  h(
    "details.card",
    { open: source === "browser" && !connected },
    h("summary", h("h2", _("A phone as the camera"))),
    h(
      "div.stack",
      access.join_url && [
        h("p", _("Scan this with the phone that is to watch the dice.")),
        h("img.qr", {
          src: qrAddress("camera"),
          alt: _("QR code for a phone as the camera"),
        }),
      ],
      link(_("Use this device as the camera"), "/camera/phone"),
      h("div.stack.muted", certificateWarning()),
    ),
  );

/** @param {CameraState} state */
const reportCard = ({ refused, hidden }) =>
  hidden !== "game" &&
  h(
    "section.card.stack",
    h("h2", _("Were good dice refused?")),
    h(
      "p.muted",
      refused
        ? ngettext(
            "The report holds %(count)s refused picture. Look for people in it before you share it.",
            "The report holds %(count)s refused pictures. Look for people in them before you share it.",
            refused,
          )
        : _("The last refused pictures are kept for a report, but never a hidden throw. There are none yet."),
    ),
    refused > 0 && link(_("Save a bug report"), "/api/camera/report.zip", { download: "" }),
  );

/** @param {CameraState} state */
const view = (state) =>
  h(
    "div.camera-setup",
    live(state),
    h(
      "div.stack",
      state.camera === null
        ? h("p.card", _("The demo has only its simulated camera."))
        : [
            !state.calibration?.running && [choiceCard(state), phoneCard(state)],
            calibrationCard(state, (body) => send("/api/camera/calibration", body)),
          ],
      reportCard(state),
    ),
  );

async function refresh() {
  const before = page.changes;
  const fetched = await fetchPicture();
  page.answering = fetched !== null;
  if (fetched && before === page.changes) page.camera = fetched;
}

async function keepFresh() {
  if (access.has_key && !document.hidden) await refresh();
  else page.camera &&= { ...page.camera, picture: null };
  setTimeout(keepFresh, page.camera?.picture || page.camera?.calibration?.running ? LIVE_MS : IDLE_MS);
}

mount(byId("content"), () => (access.has_key ? page.camera && view(page.camera) : keyNeeded()));
keepFresh();
