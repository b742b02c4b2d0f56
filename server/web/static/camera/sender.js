// Sends this phone's camera to the table, and goes on by itself after sleep or lost Wi-Fi.

import { posting, request } from "../lib/api.js";
import { pause } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { batch, reactive } from "../lib/signals.js";
import { chooseLens, openLens } from "./lenses.js";
import { smallJpeg } from "./shrink.js";

const FRAME_MS = 50;
const FRAME_SIDE = 1280;
const RETRY_MS = 500;
// A connection that died in the phone's sleep never says so.
const PATIENCE_MS = 4_000;
const FROZEN_MS = 3_000;
const SENDING_AS = "camera-sender";
const NO_LONGER_WANTED = [403, 409];

/**
 * @typedef {object} Status
 * @property {"off" | "starting" | "sending" | "offline" | "blind"} state `blind`: the camera is lost.
 * @property {boolean} mayShow Whether the table has just said that the picture holds no secret.
 * @property {boolean} awake Whether the browser keeps the screen on.
 * @property {string | null} nextLens The label of the lens to switch to, if there is another.
 * @property {string} failure Why it stopped.
 */

/** @param {unknown} error */
const isForbidden = (error) => error instanceof DOMException && error.name === "NotAllowedError";

/** @param {unknown} error */
const whyNoCamera = (error) =>
  isForbidden(error)
    ? _("The browser may not use the camera. Allow it in this site's settings, and start again.")
    : _("The camera cannot be opened. Close other apps that use it, and start again.");

export class Sender {
  status = reactive(
    /** @type {Status} */ ({ state: "off", mayShow: false, awake: true, nextLens: null, failure: "" }),
  );
  #video;
  #canvas = document.createElement("canvas");
  /** What the table calls this phone while it sends. @type {string | null} */
  #name = null;
  /** @type {Promise<WakeLockSentinel | null | undefined> | undefined} */
  #wakeLock;
  #sentTime = -1;
  #movedAt = 0;

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.#video = video;
    document.addEventListener("visibilitychange", () => {
      // A secret game may begin while the phone sleeps.
      this.#update({ mayShow: false });
      if (this.#name) this.#keepAwake();
    });
  }

  /** A phone may load the page anew after a long sleep. It goes on, but pushes no other camera aside. */
  resume() {
    const name = sessionStorage.getItem(SENDING_AS);
    if (!name) return;
    this.#keepAwake();
    this.#run(name);
  }

  /** Becomes the table's camera, in place of any other. */
  async start() {
    const name = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#name = name;
    this.#update({ state: "starting", failure: "" });
    // WebKit grants the lock only just after a tap, and the camera's prompt may take longer.
    this.#keepAwake();
    let failure = await this.#openCamera().catch(whyNoCamera);
    if (!failure && this.#name === name) {
      failure = (await request(`/api/camera/phone?sender=${name}`, posting())).body.error;
    }
    if (this.#name !== name) return;
    if (failure) this.stop(failure);
    else this.#run(name);
  }

  /** The next frame opens the new lens. */
  switchLens() {
    if (this.status.nextLens) chooseLens(this.status.nextLens);
    this.#closeCamera();
  }

  stop(failure = "") {
    this.#name = null;
    sessionStorage.removeItem(SENDING_AS);
    this.#closeCamera();
    this.#wakeLock?.then((lock) => lock?.release());
    this.#update({ state: "off", mayShow: false, failure });
  }

  /** @param {string} name */
  async #run(name) {
    this.#name = name;
    sessionStorage.setItem(SENDING_AS, name);
    this.#update({ state: "starting" });
    let sent = null;
    while (this.#name === name) {
      const due = pause(FRAME_MS);
      try {
        // One frame is made while the last is on its way, and none waits behind that.
        const jpeg = await this.#nextFrame();
        await sent;
        if (jpeg && this.#name === name) sent = this.#send(name, jpeg);
      } catch (error) {
        if (isForbidden(error)) this.stop(whyNoCamera(error));
        else await this.#interrupted(name, "blind");
      }
      await due;
    }
  }

  /** Null unless the camera has moved on: an old picture would tell the table that nothing has changed. */
  async #nextFrame() {
    const video = this.#video;
    if (document.hidden) return null;
    const [track] = this.#tracks();
    if (track?.readyState === "live" && video.paused) await video.play();
    if (track?.readyState === "live" && !track.muted && video.currentTime !== this.#sentTime) {
      this.#sentTime = video.currentTime;
      this.#movedAt = Date.now();
      return smallJpeg(this.#canvas, video, [video.videoWidth, video.videoHeight], FRAME_SIDE);
    }
    if (track?.readyState !== "live" || Date.now() - this.#movedAt > FROZEN_MS) await this.#openCamera();
    return null;
  }

  /**
   * @param {string} name
   * @param {Blob} jpeg
   */
  async #send(name, jpeg) {
    const { ok, status, body } = await request(
      `/api/camera/frames?sender=${name}`,
      posting(jpeg),
      PATIENCE_MS,
    );
    if (this.#name !== name) return;
    if (ok) this.#update({ state: "sending", mayShow: body.hidden === null && !document.hidden });
    else if (NO_LONGER_WANTED.includes(status)) this.stop(body.error);
    else await this.#interrupted(name, "offline");
  }

  /**
   * Out of touch, the phone can't know whether a secret game has begun.
   * @param {string} name
   * @param {Status["state"]} state
   */
  #interrupted(name, state) {
    if (this.#name === name) this.#update({ state, mayShow: false });
    return pause(RETRY_MS);
  }

  async #openCamera() {
    this.#update({ mayShow: false });
    this.#closeCamera();
    const { stream, nextLens } = await openLens();
    this.#update({ nextLens });
    this.#closeCamera(); // one that a second start has opened meanwhile
    this.#video.srcObject = stream;
    if (this.#name) await this.#video.play();
    else this.#closeCamera();
    this.#movedAt = Date.now();
  }

  #tracks() {
    return /** @type {MediaStream | null} */ (this.#video.srcObject)?.getTracks() ?? [];
  }

  #closeCamera() {
    for (const track of this.#tracks()) track.stop();
    this.#video.srcObject = null;
  }

  /** The browser lets go of the lock whenever the page is hidden. */
  async #keepAwake() {
    if (document.hidden) return;
    this.#wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
    this.#update({ awake: Boolean(await this.#wakeLock) });
  }

  /** @param {Partial<Status>} changes */
  #update(changes) {
    batch(() => Object.assign(this.status, changes));
  }
}
