// Photographing the dice. A file field opens a phone's camera even over plain HTTP.

import { smallJpeg } from "../camera/shrink.js";
import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, icon } from "../lib/pieces.js";
import { toast } from "../lib/toast.js";
import { seenVersion, send } from "./table.js";

const LONGEST_SIDE = 1280;
// When the camera was opened. Not in sessionStorage, which is lost if Android ends the whole browser.
const AIMING_SINCE = "photo-aiming-since";
const LONGEST_AIM_MS = 5 * 60_000;

const stopAiming = () => localStorage.removeItem(AIMING_SINCE);

/** @param {File} photo */
async function shrunk(photo) {
  // The table reads formats that some browsers don't, such as HEIC.
  const picture = await createImageBitmap(photo).catch(() => null);
  const canvas = document.createElement("canvas");
  return (picture && smallJpeg(canvas, picture, [picture.width, picture.height], LONGEST_SIDE)) ?? photo;
}

/** The photo answers the situation in which the camera was opened, however long it takes to aim. */
export function takePhoto() {
  const field = /** @type {HTMLInputElement} */ (byId("photo"));
  const version = seenVersion();
  field.value = "";
  localStorage.setItem(AIMING_SINCE, String(Date.now()));
  // A page that is discarded gets none of these three events.
  addEventListener("pagehide", stopAiming);
  field.oncancel = stopAiming;
  field.onchange = async () => {
    stopAiming();
    if (!field.files?.length) return;
    toast(_("Reading the photo…"));
    await send(`/api/photo?version=${version}`, await shrunk(field.files[0]));
  };
  field.click();
}

/** Says so if this load came while the camera app was open: Android discards a page to make room for it. */
export function reportLostPhoto() {
  const wasAiming = Date.now() - Number(localStorage.getItem(AIMING_SINCE)) < LONGEST_AIM_MS;
  stopAiming();
  if (wasAiming) toast(_("The phone reloaded the page and lost the photo. Try again, or type in the dice."));
}

export const photoButton = () =>
  button([icon("camera"), h("span", _("Photo"))], takePhoto, { key: "photo", "aria-label": _("Photograph") });
