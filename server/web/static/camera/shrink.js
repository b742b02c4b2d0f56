// Makes a small JPEG of a photo or a video's frame, which a home network carries at once.

// At a lower quality, the seam between two touching dice can vanish.
const QUALITY = 0.88;
const JPEG = "image/jpeg";

/** @param {string} base64 */
function decoded(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_zero, index) => text.charCodeAt(index));
}

/**
 * `source` is `width` by `height`. The answer is null if the browser can't encode it.
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasImageSource} source
 * @param {number[]} size
 * @param {number} longestSide
 * @returns {Blob | null}
 */
export function smallJpeg(canvas, source, [width, height], longestSide) {
  const scale = Math.min(1, longestSide / Math.max(width, height));
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  // Not `toBlob`: Chrome leaves that for an idle moment, and on Android waits up to 4 s for one.
  const [header, base64] = canvas.toDataURL(JPEG, QUALITY).split(",");
  return header.includes(JPEG) ? new Blob([decoded(base64)], { type: JPEG }) : null;
}
