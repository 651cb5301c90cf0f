/** Tells when a microphone has been cut off, as some phones do to a page that is hidden. */

import { BLOCK, RATE } from "./format.ts";

const SECOND = RATE / BLOCK;

export class Zeros {
  #run = 0;
  #sounding = 0;
  /** Those of every earlier run. */
  #earlier = 0;

  note(silent: boolean): void {
    if (silent) this.#run++;
    else {
      if (!this.cutOff) this.#earlier += this.#run;
      this.#run = 0;
      this.#sounding++;
    }
  }

  /** A microphone with a noise gate gives zeros between words, so its zeros say nothing. */
  get cutOff(): boolean {
    return this.#run > 2 * SECOND && this.#sounding > SECOND && this.#earlier < SECOND;
  }
}
