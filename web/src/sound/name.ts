/** A child's name as a parent says it: found in the microphone's sound, and kept as text. */

import { joined } from "../hearing/spectrum.ts";
import { BLOCK, RATE } from "./format.ts";

const blocks = (seconds: number) => Math.round((seconds * RATE) / BLOCK);
const [PAUSE, LONGEST, PATIENCE, MARGIN] = [blocks(0.6), blocks(2), blocks(8), blocks(0.06)];
/** The tap on the button is heard too. */
const TAP = blocks(0.3);
const [LEAST_OVER_NOISE, MOST_UNDER_PEAK, FAINTEST] = [6, 15, 0.002];
/** The host's own, so that the name is as loud as the words around it. */
const LEVEL = 0.13;

const level = (sound: Float32Array) =>
  Math.sqrt(sound.reduce((sum, sample) => sum + sample * sample, 0) / sound.length);

/** The name once it has been said, null if it never is, and nothing until then. */
export function nameIn(heard: Float32Array[]): Float32Array | null | undefined {
  const levels = heard.map(level);
  const noise = levels.toSorted((a, b) => a - b)[Math.floor(levels.length / 5)] ?? 0;
  const peak = Math.max(...levels.slice(TAP));
  const floor = Math.max(noise * 2, peak / MOST_UNDER_PEAK);
  const first = levels.findIndex((one, at) => at >= TAP && one > floor);
  const last = levels.findLastIndex((one) => one > floor);
  const spoken = peak > Math.max(FAINTEST, noise * LEAST_OVER_NOISE) && last - first > MARGIN;
  if (!spoken || heard.length - last < PAUSE) return heard.length > PATIENCE ? null : undefined;
  if (last - first > LONGEST) return null;
  const name = joined(heard.slice(first - MARGIN, last + 1 + MARGIN));
  const top = name.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const gain = Math.min(LEVEL / level(name), 0.9 / top);
  return name.map((sample) => sample * gain);
}

export function asText(sound: Float32Array): string {
  const bytes = new Uint8Array(Int16Array.from(sound, (sample) => sample * 32767).buffer);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromText(text: string): Float32Array {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32767);
}
