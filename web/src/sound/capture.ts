/** An audio worklet that hands over each block of the microphone, then of what was played. */

import { BLOCK } from "./format.ts";

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: unknown): void;

class Capture extends AudioWorkletProcessor {
  #block = new Float32Array(2 * BLOCK);
  #filled = 0;

  process(inputs: Float32Array[][]): boolean {
    for (const [at, sample] of inputs[0]?.[0]?.entries() ?? []) {
      this.#block[BLOCK + this.#filled] = inputs[1]?.[0]?.[at] ?? 0;
      this.#block[this.#filled++] = sample;
      if (this.#filled === BLOCK) {
        this.port.postMessage(this.#block);
        this.#filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("capture", Capture);
