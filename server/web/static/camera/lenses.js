// Chooses among a phone's cameras. Asked for "the one at the back", Android often opens the ultra-wide.

const SIZE = { width: { ideal: 1280 }, height: { ideal: 720 } };
// A lens is remembered by its label, since a browser may give it a new id at each visit.
const CHOSEN = "camera-lens";
// Android's labels are in English everywhere, as in "camera2 0, facing back".
// The main lens has the lowest number.
const ANDROID_BACK = /(\d+), facing back/i;

/** @param {MediaDeviceInfo} lens */
const androidNumber = ({ label }) => Number(ANDROID_BACK.exec(label)?.[1] ?? Infinity);

/** @param {MediaDeviceInfo} lens */
const facesBack = (lens) =>
  ANDROID_BACK.test(lens.label) ||
  /** @type {InputDeviceInfo} */ (lens).getCapabilities?.().facingMode?.includes("environment");

/** Those at the back, or all if none is, as on a laptop. A browser names them only while one is open. */
async function listLenses() {
  const all = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const back = all.filter(facesBack);
  return (back.length ? back : all).sort((one, other) => androidNumber(one) - androidNumber(other) || 0);
}

/** @param {MediaTrackConstraints} which */
const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...which, ...SIZE } });

const openAny = () => open({ facingMode: "environment" });

/** @param {MediaStream} stream */
const labelOf = (stream) => stream.getVideoTracks()[0].label;

/**
 * Opens the lens that was chosen on this phone, or else its main one.
 * @returns {Promise<{ stream: MediaStream, nextLens: string | null }>} With the label of the one to switch to.
 */
export async function openLens() {
  let stream = await openAny();
  const lenses = await listLenses();
  const wanted =
    lenses.find(({ label }) => label === localStorage.getItem(CHOSEN)) ??
    lenses.find(({ label }) => ANDROID_BACK.test(label));
  if (wanted && wanted.label !== labelOf(stream)) {
    // A phone opens one lens at a time, and lists some that it can't open at all.
    for (const track of stream.getTracks()) track.stop();
    stream = await open({ deviceId: { exact: wanted.deviceId } }).catch(openAny);
  }
  const labels = lenses.map(({ label }) => label);
  const place = labels.indexOf(wanted?.label ?? labelOf(stream));
  return { stream, nextLens: labels.length > 1 ? labels[(place + 1) % labels.length] : null };
}

/** @param {string} label */
export const chooseLens = (label) => localStorage.setItem(CHOSEN, label);
