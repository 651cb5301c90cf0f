/** Measures each block against the steady noise, as `voice_game/audio/activity.py` does. */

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
const OFFSET_FOLLOWING = 0.98;
const WINDOW = sineWindow(2 * BLOCK);

const decibels = (power: number) => 10 * Math.log10(power);

function sum(values: ArrayLike<number>, from = 0, to = values.length): number {
  let total = 0;
  for (let at = from; at < to; at++) total += values[at]!;
  return total;
}

export interface Cleaned {
  /** Without any offset. */
  audio: Float32Array;
  levelDb: number;
  aboveDb: number;
}

export class NoiseFollower {
  readonly #transform = new Transform(1024);
  readonly #edges = BAND_EDGES_HZ.map((hertz) => this.#transform.bin(hertz));
  readonly #history: number[][] = [];
  #bandNoise: number[] = [];
  #blocks = 0;
  #previous: Float32Array | undefined;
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
    return { audio: block, levelDb: decibels(sum(own)), aboveDb };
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
}
