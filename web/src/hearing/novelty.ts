/** Whether anybody is talking over an echo, as `voice_game/audio/novelty.py` finds it. */

import { BLOCK } from "../sound/format.ts";
import { power, Transform } from "./spectrum.ts";

const differences = (audio: Float32Array) =>
  audio.map((sample, at) => sample - (audio[at - 1] ?? 0));

/** The share of the power in `heard` that no stretch of `played` accounts for. */
export function novelty(heard: Float32Array, played: Float32Array): number {
  const [near, far] = [differences(heard), differences(played)];
  const transform = new Transform(2 ** Math.ceil(Math.log2(far.length + 1)));
  const x = transform.spectrumOf(far);
  let copied = 0;
  for (let start = 0; start < near.length; start += BLOCK) {
    transform.correlate(x, transform.spectrumOf(near.subarray(start, start + BLOCK)));
    let [energy, most] = [BLOCK * power(far.subarray(0, BLOCK)) + 1e-6, 0];
    transform.inverse(far.length - BLOCK + 1).forEach((cross, at) => {
      most = Math.max(most, cross ** 2 / energy);
      energy += (far[at + BLOCK] ?? 0) ** 2 - far[at]! ** 2;
    });
    copied += most;
  }
  return 1 - copied / (near.length * power(near) + 1e-12);
}
