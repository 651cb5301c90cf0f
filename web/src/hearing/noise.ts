/**
 * Follows the steady noise, measures each block against it, and takes it off.
 *
 * The measures are those of `voice_game/audio/activity.py`, which needs numpy. The suppressor is a
 * Wiener filter, since a browser's own differs from phone to phone and may be missing.
 */

import { BLOCK } from "../sound/format.ts";
import { joined, sineWindow, Transform } from "./spectrum.ts";

const BAND_EDGES_HZ = [200, 600, 1100, 1800, 2700, 4000, 7000];
/** Grown-ups and radios are loudest in the lowest band, and children are not. */
const WEIGHTS = [0.25, 1, 1, 1, 1, 1];
const MEMORY_BLOCKS = 150;
const REFRESH_BLOCKS = 5;
const QUANTILE = 0.2;
/** Dither and digital silence must not look like a room in which every rustle is a word. */
const QUIETEST_NOISE = 10 ** (-42 / 10);
const NOISE_ALONE_DB = 5;
const NOISE_FOLLOWING = 0.04;
const SMOOTHING = 0.92;
/** Stronger suppression takes children's quiet consonants with it. */
const LEAST_GAIN = 0.25;
const OFFSET_FOLLOWING = 0.98;
const WINDOW = sineWindow(2 * BLOCK);

const decibels = (power: number) => 10 * Math.log10(power);

function sum(values: ArrayLike<number>, from = 0, to = values.length): number {
  let total = 0;
  for (let at = from; at < to; at++) total += values[at]!;
  return total;
}

export interface Cleaned {
  /** One block behind the microphone. */
  audio: Float32Array;
  levelDb: number;
  aboveDb: number;
}

export class NoiseFollower {
  readonly #transform = new Transform(1024);
  readonly #edges = BAND_EDGES_HZ.map((hertz) => this.#transform.bin(hertz));
  readonly #history: number[][] = [];
  readonly #noise = new Float64Array(this.#transform.bins);
  readonly #speech = new Float64Array(this.#transform.bins);
  #bandNoise: number[] = [];
  #blocks = 0;
  #noiseBlocks = 0;
  #previous: Float32Array | undefined;
  #overlap: Float32Array = new Float32Array(BLOCK);
  #lastIn: number | undefined;
  #lastOut = 0;

  process(raw: Float32Array): Cleaned {
    const block = this.#withoutOffset(raw);
    const frame = joined([this.#previous ?? block.toReversed(), block]);
    this.#previous = block;
    const powers = this.#transform.forward(frame, WINDOW);
    const bands = this.#edges
      .slice(1)
      .map((edge, band) => sum(powers, this.#edges[band], edge) + 1e-12);
    const noise = this.#follow(bands);
    const above = bands.map((power, band) => decibels(power / noise[band]!)).sort((a, b) => b - a);
    const aboveDb = sum(above, 0, 2) / 2;
    const own = bands.map(
      (power, band) => WEIGHTS[band]! * Math.max(power - noise[band]!, power / 100),
    );
    const audio = this.#suppressed(powers, aboveDb < NOISE_ALONE_DB);
    return { audio, levelDb: decibels(sum(own)), aboveDb };
  }

  #withoutOffset(raw: Float32Array): Float32Array {
    return raw.map((sample) => {
      this.#lastOut = sample - (this.#lastIn ?? sample) + OFFSET_FOLLOWING * this.#lastOut;
      this.#lastIn = sample;
      return this.#lastOut;
    });
  }

  #follow(bands: number[]): number[] {
    this.#history[this.#blocks % MEMORY_BLOCKS] = bands;
    if (this.#blocks++ % REFRESH_BLOCKS === 0) {
      this.#bandNoise = bands.map((_, band) => {
        const seen = new Float64Array(this.#history.map((past) => past[band]!)).sort();
        return Math.max(seen[Math.floor(seen.length * QUANTILE)]!, QUIETEST_NOISE);
      });
    }
    return this.#bandNoise;
  }

  #suppressed(powers: Float64Array, noiseAlone: boolean): Float32Array {
    const following = noiseAlone ? Math.max(NOISE_FOLLOWING, 1 / ++this.#noiseBlocks) : 0;
    const spectrum = this.#transform.spectrum;
    for (let bin = 0; bin < powers.length; bin++) {
      const power = powers[bin]!;
      const noise = this.#noise[bin]! + following * (power - this.#noise[bin]!);
      const speech = SMOOTHING * this.#speech[bin]! + (1 - SMOOTHING) * Math.max(power - noise, 0);
      const gain = Math.max(speech / (speech + noise + 1e-20), LEAST_GAIN);
      this.#noise[bin] = noise;
      this.#speech[bin] = gain * gain * power;
      spectrum[2 * bin]! *= gain;
      spectrum[2 * bin + 1]! *= gain;
    }
    const frame = this.#transform.inverse(2 * BLOCK).map((sample, at) => sample * WINDOW[at]!);
    const audio = this.#overlap.map((sample, at) => sample + frame[at]!);
    this.#overlap = frame.subarray(BLOCK);
    return audio;
  }
}
