/** What keeps a game going behind a map: a small floating picture, and the car's own buttons. */

import { RECORDED } from "../sound/format.ts";
import { element, float as floatButton } from "./view.ts";

const QUIET_URL = new URL("../../gathered/quiet.wav", import.meta.url);
const video = element("floating", HTMLVideoElement);
const quiet = Object.assign(new Audio(), { loop: true });

/** A picture may float only once it has begun, and there is no time for that within a tap. */
export function prepareToFloat(): void {
  // Safari plays no file from a service worker that cannot send a part of it.
  fetch(QUIET_URL)
    .then((response) => response.blob())
    .then((sound) => Object.assign(quiet, { src: URL.createObjectURL(sound) }), console.warn);
  if (!(RECORDED && document.pictureInPictureEnabled)) return;
  const canvas = Object.assign(document.createElement("canvas"), { width: 240, height: 120 });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  video.srcObject = canvas.captureStream();
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { fillStyle: "#86d0c3", font: "28px system-ui", textAlign: "center" });
  pen.fillText(document.title, canvas.width / 2, canvas.height / 2 + 10);
  video.onloadedmetadata = () => Object.assign(floatButton, { hidden: false });
}

/** Call it within a tap. A phone that refuses plays on as usual. */
export function float(leave: AbortSignal): void {
  video.requestPictureInPicture().then(() => video.play(), console.warn);
  leave.addEventListener("abort", () => {
    if (document.pictureInPictureElement) void document.exitPictureInPicture();
  });
}

/** A phone passes a car's buttons on only to a page that is playing a media element. */
export function holdTheButtons(leave: AbortSignal): void {
  quiet.play().catch(console.warn);
  if ("mediaSession" in navigator) {
    navigator.mediaSession.metadata = new MediaMetadata({ title: document.title });
  }
  leave.addEventListener("abort", () => quiet.pause());
}
