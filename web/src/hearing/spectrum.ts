import FFT from "fft.js";
import { RATE } from "../sound/format.ts";

/** A Fourier transform of one size. Each result lasts until the next call. */
export class Transform {
  readonly bins: number;
  /** Real and imaginary parts in turn. */
  readonly spectrum: Float64Array;
  readonly #fft: FFT;
  readonly #padded: Float64Array;
  readonly #powers: Float64Array;
  readonly #waves: Float64Array;
  readonly #audio: Float32Array;

  constructor(readonly size: number) {
    this.bins = size / 2 + 1;
    this.#fft = new FFT(size);
    this.#padded = new Float64Array(size);
    this.#powers = new Float64Array(this.bins);
    this.spectrum = new Float64Array(2 * size);
    this.#waves = new Float64Array(2 * size);
    this.#audio = new Float32Array(size);
  }

  bin(hertz: number): number {
    return Math.round((hertz * this.size) / RATE);
  }

  /** Returns each bin's power. */
  forward(audio: Float32Array, window: Float32Array): Float64Array {
    for (let at = 0; at < window.length; at++) this.#padded[at] = audio[at]! * window[at]!;
    this.#fft.realTransform(this.spectrum, this.#padded);
    for (let bin = 0; bin < this.bins; bin++) {
      this.#powers[bin] = this.spectrum[2 * bin]! ** 2 + this.spectrum[2 * bin + 1]! ** 2;
    }
    return this.#powers;
  }

  /** A copy of the spectrum of a sound, which is padded and not windowed. */
  spectrumOf(audio: Float32Array): Float64Array {
    this.#padded.fill(0).set(audio);
    this.#fft.realTransform(this.spectrum, this.#padded);
    return this.spectrum.slice(0, 2 * this.bins);
  }

  /** Makes `spectrum` that of the correlation of two sounds, from their spectra. */
  correlate(x: Float64Array, y: Float64Array): void {
    for (let at = 0; at < 2 * this.bins; at += 2) {
      this.spectrum[at] = x[at]! * y[at]! + x[at + 1]! * y[at + 1]!;
      this.spectrum[at + 1] = x[at + 1]! * y[at]! - x[at]! * y[at + 1]!;
    }
  }

  /** The first `count` samples of the sound that `spectrum` now describes. */
  inverse(count: number): Float32Array {
    this.#fft.completeSpectrum(this.spectrum);
    this.#fft.inverseTransform(this.#waves, this.spectrum);
    const audio = this.#audio.subarray(0, count);
    for (let at = 0; at < count; at++) audio[at] = this.#waves[2 * at]!;
    return audio;
  }
}

export const sineWindow = (length: number) =>
  Float32Array.from({ length }, (_, at) => Math.sin((Math.PI * (at + 0.5)) / length));

export const hannWindow = (length: number) => sineWindow(length).map((weight) => weight ** 2);

export const power = (audio: Float32Array) =>
  audio.reduce((sum, sample) => sum + sample * sample, 0) / audio.length;

export function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
