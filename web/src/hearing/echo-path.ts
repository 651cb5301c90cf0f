/**
 * Learns the path from speaker to microphone, and subtracts the echo that it predicts.
 *
 * This is the Kalman filter of `voice_game/audio/echo_path.py`, which needs numpy and explains it.
 */

import { BLOCK } from "../sound/format.ts";
import { Transform } from "./spectrum.ts";

/** Bluetooth, the browser's buffers and the cabin's ring. */
export const ECHO_BLOCKS = 36;
const SIZE = 1024;
const NEW_SHARE = BLOCK / SIZE;
const PERSISTENCE = 0.9997;
const FIRST_UNCERTAINTY = 0.3;
const LEAST_DRIFT = 1e-7;
const FOCUS = 0.015;
const FLAT = new Float32Array(SIZE).fill(1);

export class EchoPath {
  readonly #transform = new Transform(SIZE);
  readonly #bins = this.#transform.bins;
  /** One for each block of delay. Spectra hold real and imaginary parts in turn. */
  readonly #weights = this.#rows(2 * this.#bins, 0);
  readonly #played = this.#rows(2 * this.#bins, 0);
  readonly #uncertainty = this.#rows(this.#bins, FIRST_UNCERTAINTY);
  readonly #nearEnd = new Float64Array(this.#bins);
  readonly #frame = new Float32Array(SIZE);

  /** What is left of the microphone's block. */
  subtract(microphone: Float32Array, played: Float32Array, learn: boolean): Float32Array {
    const spectrum = this.#transform.spectrum;
    this.#frame.copyWithin(0, BLOCK).set(played, SIZE - BLOCK);
    this.#transform.forward(this.#frame, FLAT);
    this.#played.unshift(this.#played.pop()!);
    this.#played[0]!.set(spectrum.subarray(0, 2 * this.#bins));
    spectrum.fill(0);
    for (const [delay, w] of this.#weights.entries()) {
      const x = this.#played[delay]!;
      for (let at = 0; at < w.length; at += 2) {
        spectrum[at]! += w[at]! * x[at]! - w[at + 1]! * x[at + 1]!;
        spectrum[at + 1]! += w[at]! * x[at + 1]! + w[at + 1]! * x[at]!;
      }
    }
    const echo = this.#transform.inverse(SIZE).subarray(SIZE - BLOCK);
    const residue = microphone.map((sample, at) => sample - echo[at]!);
    if (learn) this.#learn(residue);
    return residue;
  }

  /** The same path, so many samples later. */
  delay(samples: number): void {
    const { spectrum } = this.#transform;
    const taps = new Float32Array(ECHO_BLOCKS * BLOCK);
    for (const [block, w] of this.#weights.entries()) {
      spectrum.set(w);
      taps.set(this.#transform.inverse(SIZE).subarray(0, BLOCK), block * BLOCK);
    }
    for (const [block, w] of this.#weights.entries()) {
      const moved = FLAT.map((_, at) =>
        at < BLOCK ? (taps[block * BLOCK + at - samples] ?? 0) : 0,
      );
      this.#transform.forward(moved, FLAT);
      w.set(spectrum.subarray(0, w.length));
    }
  }

  #learn(residue: Float32Array): void {
    const { spectrum } = this.#transform;
    const padded = new Float32Array(SIZE);
    padded.set(residue, SIZE - BLOCK);
    const powers = this.#transform.forward(padded, FLAT);
    const error = spectrum.slice(0, 2 * this.#bins);
    const expected = this.#nearEnd.map((before, bin) => {
      this.#nearEnd[bin] = (before + powers[bin]!) / 2;
      return this.#nearEnd[bin] / NEW_SHARE + 1e-8;
    });
    for (const [delay, doubt] of this.#uncertainty.entries()) {
      const x = this.#played[delay]!;
      for (let bin = 0; bin < doubt.length; bin++) {
        expected[bin]! += doubt[bin]! * (x[2 * bin]! ** 2 + x[2 * bin + 1]! ** 2);
      }
    }
    const shares = this.#weights.map((_, delay) => this.#step(delay, error, expected));
    this.#focus(shares);
  }

  /** Returns how strong the echo is at this delay. */
  #step(delay: number, error: Float64Array, expected: Float64Array): number {
    const { spectrum } = this.#transform;
    const [w, x, doubt] = [this.#weights[delay]!, this.#played[delay]!, this.#uncertainty[delay]!];
    for (let bin = 0, at = 0; bin < doubt.length; bin++, at += 2) {
      const gain = doubt[bin]! / expected[bin]!;
      spectrum[at] = gain * (x[at]! * error[at]! + x[at + 1]! * error[at + 1]!);
      spectrum[at + 1] = gain * (x[at]! * error[at + 1]! - x[at + 1]! * error[at]!);
      doubt[bin]! *= PERSISTENCE * (1 - NEW_SHARE * gain * (x[at]! ** 2 + x[at + 1]! ** 2));
    }
    this.#transform.forward(this.#transform.inverse(SIZE).fill(0, BLOCK), FLAT);
    let total = 1e-9;
    for (let bin = 0, at = 0; bin < doubt.length; bin++, at += 2) {
      w[at]! += spectrum[at]!;
      w[at + 1]! += spectrum[at + 1]!;
      const strength = w[at]! ** 2 + w[at + 1]! ** 2;
      doubt[bin]! += (1 - PERSISTENCE) * strength + LEAST_DRIFT;
      total += strength;
    }
    return total;
  }

  #focus(shares: number[]): void {
    const whole = shares.reduce((sum, share) => sum + share);
    const totals = new Float64Array(this.#bins);
    for (const doubt of this.#uncertainty) {
      for (let bin = 0; bin < doubt.length; bin++) totals[bin]! += doubt[bin]!;
    }
    for (const [delay, doubt] of this.#uncertainty.entries()) {
      const share = shares[delay]! / whole;
      for (let bin = 0; bin < doubt.length; bin++) {
        doubt[bin]! += FOCUS * (share * totals[bin]! - doubt[bin]!);
      }
    }
  }

  #rows(length: number, value: number): Float64Array[] {
    return Array.from({ length: ECHO_BLOCKS }, () => new Float64Array(length).fill(value));
  }
}
