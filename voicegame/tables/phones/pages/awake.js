// Keeps the screen on. Plain HTTP gets no wake lock, but Chromium and Firefox give one to a video
// that plays in full view. Ours is an unseen stream of a blank canvas. Safari wants sound for that.

import { h } from "/dom.js";

const canvas = h("canvas", { width: 2, height: 2 });
const video = h("video", { id: "awake", "aria-hidden": "true", playsinline: true, disableremoteplayback: true });
let wanted = false;
let lock = null;

export function stayAwake(now) {
  if (now === wanted) return;
  wanted = now;
  renew();
}

async function renew() {
  if (lock) lock.release();
  lock = null;
  if (!wanted || document.hidden) return video.pause();
  try {
    lock = await navigator.wakeLock.request("screen");
  } catch {
    play().catch(() => {});
  }
}

async function play() {
  if (!video.srcObject) {
    const paint = () => canvas.getContext("2d").fillRect(0, 0, 2, 2);
    paint();
    Object.assign(video, { muted: true, srcObject: canvas.captureStream() });
    document.body.append(video);
    setInterval(paint, 1000);
  }
  await video.play();
}

document.addEventListener("visibilitychange", renew);
// Some browsers play nothing before the first tap.
document.addEventListener("click", () => !lock && video.paused && renew());
