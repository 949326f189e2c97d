// What the person who holds the device sees.

const isWatched = location.hash !== "#headless";
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("picture"));
let lastShown = -Infinity;
let hidings = 0;
let hasEnded = false;
/** @type {WakeLockSentinel | undefined} */
let wakeLock;

/** @param {string} id @param {string} text */
export function say(id, text) {
  /** @type {HTMLElement} */ (document.getElementById(id)).textContent = text;
}

/** @param {string} text */
export function end(text) {
  hasEnded = true;
  say("status", text);
  document.body.className = "ended";
  wakeLock?.release();
}

/** Showing a picture is work for the GPU under test, so it is done only now and then. @param {number} pauseMs */
export function wantsPicture(pauseMs) {
  return isWatched && !document.hidden && performance.now() - lastShown > pauseMs;
}

/** @param {Uint32Array<ArrayBuffer>} pixels top row first @param {number} width */
export function show(pixels, width) {
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  lastShown = performance.now();
}

/** Waits until the page is in view. The function that it gives says whether that has held ever since. */
export async function inView() {
  while (document.hidden)
    await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
  const before = hidings;
  return () => hidings === before && !document.hidden;
}

/** Browsers offer the lock only over HTTPS and on localhost, and take it back from a hidden page. */
async function keepAwake() {
  if (isWatched && !hasEnded && !document.hidden)
    wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

document.addEventListener("visibilitychange", () => {
  hidings += document.hidden ? 1 : 0;
  keepAwake();
});
keepAwake();
if (!navigator.wakeLock) say("advice", "Keep this page in view, and turn off auto-lock: over this connection the page cannot keep the screen on.");
