/** Notices a telephone-band microphone, as `voice_game/audio/bandwidth.py` does. */

import { BLOCK } from "../sound/format.ts";
import { hannWindow, Transform } from "./spectrum.ts";

const NO_TREBLE_DB = -35;
const WINDOW = hannWindow(3 * BLOCK);
const transform = new Transform(1024);

export function lacksTreble(audio: Float32Array): boolean {
  const total = new Float64Array(transform.bins).fill(1e-20);
  for (let at = 0; at + WINDOW.length <= audio.length; at += 2 * BLOCK) {
    const powers = transform.forward(audio.subarray(at), WINDOW);
    for (let bin = 0; bin < total.length; bin++) total[bin]! += powers[bin]!;
  }
  const power = (lowHz: number, highHz: number) =>
    total.subarray(transform.bin(lowHz), transform.bin(highHz)).reduce((a, b) => a + b);
  return 10 * Math.log10(power(4300, 7500) / power(1500, 3200)) < NO_TREBLE_DB;
}
