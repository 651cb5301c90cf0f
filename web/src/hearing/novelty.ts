/** Whether anybody is talking over an echo, as `voice_game/audio/novelty.py` finds it. */

import { BLOCK } from "../sound/format.ts";
import { Transform } from "./spectrum.ts";

const differences = (audio: Float32Array) =>
  audio.map((sample, at) => sample - (audio[at - 1] ?? 0));
const energy = (audio: Float32Array) => audio.reduce((sum, sample) => sum + sample ** 2, 0);

/** The share of the power in `heard` that no stretch of `played` accounts for. */
export function novelty(heard: Float32Array, played: Float32Array): number {
  const [near, far] = [differences(heard), differences(played)];
  const transform = new Transform(2 ** Math.ceil(Math.log2(far.length + 1)));
  const { spectrum, bins } = transform;
  const x = transform.spectrumOf(far);
  let copied = 0;
  for (let start = 0; start < near.length; start += BLOCK) {
    const y = transform.spectrumOf(near.subarray(start, start + BLOCK));
    for (let at = 0; at < 2 * bins; at += 2) {
      spectrum[at] = x[at]! * y[at]! + x[at + 1]! * y[at + 1]!;
      spectrum[at + 1] = x[at + 1]! * y[at]! - x[at]! * y[at + 1]!;
    }
    let [power, most] = [energy(far.subarray(0, BLOCK)) + 1e-6, 0];
    transform.inverse(far.length - BLOCK + 1).forEach((cross, at) => {
      most = Math.max(most, cross ** 2 / power);
      power += (far[at + BLOCK] ?? 0) ** 2 - far[at]! ** 2;
    });
    copied += most;
  }
  return 1 - copied / (energy(near) + 1e-12);
}
