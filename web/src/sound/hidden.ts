/** Finds out whether this phone goes on listening and playing behind another app. */

import { BLOCK, RATE, RECORDED } from "./format.ts";
import { Microphone } from "./microphone.ts";
import { Zeros } from "./zeros.ts";

/** Some phones allow a few seconds, and only then cut the microphone off. */
const LONG_ENOUGH_S = 8;
const MOST_LOST = 0.1;

/** `leave` is called when it is time to open the other app. */
export async function worksBehind(leave: () => void, close: AbortSignal) {
  if (!RECORDED) return "not-behind";
  let heardS = 0;
  let opened: Microphone | undefined;
  const zeros = new Zeros();
  const microphone = await Microphone.open((block) => {
    zeros.note(!block.subarray(0, BLOCK).some(Boolean));
    const live = opened?.state === "live" && !zeros.cutOff;
    if (document.hidden && live) heardS += BLOCK / RATE;
  });
  opened = microphone;
  const turned = () =>
    new Promise((done, failed) => {
      document.addEventListener("visibilitychange", done, { once: true });
      close.addEventListener("abort", () => failed(close.reason));
    });
  try {
    leave();
    await turned();
    const left = Date.now();
    await turned();
    const awayS = (Date.now() - left) / 1000;
    if (awayS < LONG_ENOUGH_S) return "too-soon";
    return heardS > (1 - MOST_LOST) * awayS ? "behind" : "not-behind";
  } finally {
    microphone.close();
  }
}
