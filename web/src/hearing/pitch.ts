/** A rough pitch, as `voice_game/audio/pitch.py` finds it: enough to tell a man from a child. */

import { BLOCK, RATE } from "../sound/format.ts";
import { hannWindow, Transform } from "./spectrum.ts";

const WINDOW = hannWindow(2 * BLOCK);
const SHORTEST_LAG = RATE / 500;
const LONGEST_LAG = Math.floor(RATE / 70);
const VOICED = 0.3;
const ENOUGH_FRAMES = 5;
const MOST_FRAMES = 40;
const MEN_BELOW_HZ = 180;
const transform = new Transform(1024);

/** A man's voice, by the median of the voiced frames. When in doubt it is a child's. */
export function isLow(audio: Float32Array): boolean {
  const frames = [];
  const step = Math.max(BLOCK / 2, Math.floor(audio.length / MOST_FRAMES));
  for (let at = 0; at + WINDOW.length <= audio.length; at += step) {
    frames.push(periodicity(audio.subarray(at)));
  }
  const loudest = Math.max(...frames.map((frame) => frame.energy));
  const lags = frames
    .filter(({ energy, peak }) => peak > VOICED * energy && energy > loudest / 2)
    .map((frame) => frame.lag)
    .sort((one, other) => one - other);
  return lags.length >= ENOUGH_FRAMES && RATE / lags[lags.length >> 1]! < MEN_BELOW_HZ;
}

function periodicity(frame: Float32Array) {
  const powers = transform.forward(frame, WINDOW);
  // Rumble is left out, and the spectrum is half flattened so that no formant passes for pitch.
  transform.spectrum.fill(0);
  for (let bin = transform.bin(180); bin < transform.bin(2000); bin++) {
    transform.spectrum[2 * bin] = Math.sqrt(powers[bin]!);
  }
  const correlation = transform.inverse(LONGEST_LAG);
  const peak = Math.max(...correlation.subarray(SHORTEST_LAG));
  return { energy: correlation[0]!, peak, lag: correlation.indexOf(peak, SHORTEST_LAG) };
}
