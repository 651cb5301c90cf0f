/**
 * Notices a telephone-band microphone, as in a car's hands-free kit, and fills in what it lacks.
 * `voice_game/audio/bandwidth.py` does the same with numpy, and explains how.
 */

import { BLOCK, RATE } from "../sound/format.ts";
import { hannWindow, joined, Transform } from "./spectrum.ts";

type Band = [lowHz: number, highHz: number];

const TAPS = 201;
const NO_TREBLE_DB = -35;
const NO_BASS_DB = -22;
const WINDOW = hannWindow(3 * BLOCK);
const transform = new Transform(1024);

export function lacks(audio: Float32Array): { treble: boolean; bass: boolean } {
  const total = new Float64Array(transform.bins).fill(1e-20);
  for (let at = 0; at + WINDOW.length <= audio.length; at += 2 * BLOCK) {
    const powers = transform.forward(audio.subarray(at), WINDOW);
    for (let bin = 0; bin < total.length; bin++) total[bin]! += powers[bin]!;
  }
  const decibels = ([low, high]: Band) =>
    10 *
    Math.log10(total.subarray(transform.bin(low), transform.bin(high)).reduce((a, b) => a + b));
  return {
    treble: decibels([4300, 7500]) - decibels([1500, 3200]) < NO_TREBLE_DB,
    bass: decibels([60, 200]) - decibels([350, 1200]) < NO_BASS_DB,
  };
}

/** A windowed-sinc filter for a stream. All of them delay it equally. */
function filter(lowHz: number, highHz = RATE / 2): (audio: Float32Array) => Float32Array {
  const below = (hertz: number, time: number) =>
    time ? Math.sin((2 * Math.PI * hertz * time) / RATE) / (Math.PI * time) : (2 * hertz) / RATE;
  const taps = hannWindow(TAPS).map(
    (weight, at) => weight * (below(highHz, at - (TAPS >> 1)) - below(lowHz, at - (TAPS >> 1))),
  );
  let recent: Float32Array = new Float32Array(TAPS - 1);
  return (audio) => {
    recent = joined([recent.subarray(1 - TAPS), audio]);
    return audio.map((_, at) => {
      let sum = 0;
      for (let tap = 0; tap < TAPS; tap++) sum += taps[tap]! * recent[at + tap]!;
      return sum;
    });
  };
}

export function widener(withBass: boolean): (audio: Float32Array) => Float32Array {
  const [whole, upper, treble, bass] = [filter(0), filter(2000), filter(3300), filter(90, 300)];
  // Seeded, so that one recording is always heard the same way.
  let seed = 1;
  const noise = () => {
    seed = (seed * 16807) % 2147483647;
    return Math.sqrt(12) * (seed / 2147483647 - 0.5);
  };
  return (audio) => {
    const hiss = treble(upper(audio).map((sample) => Math.abs(sample) * noise()));
    const hum = withBass ? bass(audio.map(Math.abs)) : undefined;
    return whole(audio).map((sample, at) => sample + hiss[at]! + (hum?.[at] ?? 0));
  };
}
