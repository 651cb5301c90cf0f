/** Removes the host's own sound from the microphone, and judges how well that is going. */

import { BLOCK } from "../sound/format.ts";
import { ECHO_BLOCKS, EchoPath } from "./echo-path.ts";
import { likeness } from "./likeness.ts";
import { joined, power } from "./spectrum.ts";

const AUDIBLE = 1e-6;
/** As in `voice_game/listening/endpointer.py`. */
const ONSET_DB = 8;
/** What is left of an echo is far weaker than what the microphone picked up. A child is not. */
const LEAST_SURVIVING = 0.03;
/** A prediction that is far out would put the host's voice where there is none. */
const MOST_ADDED = 2;
/** Shares of the host's speech during which something was still heard. */
const TRUSTED_BELOW = 0.12;
const DISTRUSTED_ABOVE = 0.45;
const LEAK_WINDOW_BLOCKS = 200;
const FIRST_VERDICT_BLOCKS = 100;
const RELEARN_BLOCKS = 600;
const KEPT_BLOCKS = 400;
/** After so long with nothing heard, most of the learning is spared, as on a computer. */
const CALM_BLOCKS = 30;
const CALM_LEARNING_STEP = 4;
/** Unrelated voices stay below this; a leak lies above. */
const LIKENESS = 0.15;
const LONGEST_BLIP = 6;
const ENVELOPE_DECAY = 0.7;
/** A slip is looked for in so many blocks, as far as so many more each way. */
const SLIP_BLOCKS = 10;
const FARTHEST_SLIP = 5;
const SURELY_SLIPPED = 0.3;

export class EchoRemover {
  /** Whether it is safe to listen while the host speaks. */
  trusted = false;
  #onlyResidue = false;
  #path = new EchoPath();
  #quietBlocks = ECHO_BLOCKS;
  #distrustedBlocks = 0;
  #calmBlocks = 0;
  #removed = 0;
  #leaks: boolean[] = [];
  #kept: Record<"microphone" | "predicted" | "left" | "played", Float32Array>[] = [];
  #unexplained = 0;
  #sinceSlip = KEPT_BLOCKS;
  #sinceCancelled = KEPT_BLOCKS;

  /** Whether the host's sound may still be reaching the microphone. */
  get echoing(): boolean {
    return this.#quietBlocks < ECHO_BLOCKS;
  }

  process(microphone: Float32Array, played: Float32Array): Float32Array {
    this.#quietBlocks = power(played) > AUDIBLE ? 0 : this.#quietBlocks + 1;
    const heard = power(microphone);
    const learn = this.#calmBlocks < CALM_BLOCKS || this.#calmBlocks % CALM_LEARNING_STEP === 0;
    let left = this.echoing ? this.#path.subtract(microphone, played, learn) : microphone;
    const predicted = left.map((sample, at) => microphone[at]! - sample);
    if (power(left) > MOST_ADDED * heard) left = microphone;
    this.#removed = Math.max(heard - power(left), ENVELOPE_DECAY * this.#removed);
    if (this.#kept.push({ microphone, predicted, left, played }) > KEPT_BLOCKS) this.#kept.shift();
    this.#onlyResidue = power(left) < LEAST_SURVIVING * this.#removed;
    this.#sinceSlip++;
    const cancelled = this.#onlyResidue && heard > AUDIBLE && power(left) < LEAST_SURVIVING * heard;
    this.#sinceCancelled = cancelled ? 0 : this.#sinceCancelled + Number(this.echoing);
    this.#unexplained = this.echoing && !this.#onlyResidue ? this.#unexplained + 1 : 0;
    if (this.trusted && this.#unexplained % SLIP_BLOCKS === SLIP_BLOCKS - 1) this.#followAnySlip();
    return left;
  }

  /** One glitch in a busy phone's sound moves the echo for good, and the filter is slow to unlearn. */
  #followAnySlip(): void {
    const recent = this.#kept.slice(-SLIP_BLOCKS - 2 * FARTHEST_SLIP);
    // Where no echo has been cancelled lately, the filter can only be imitating a child.
    if (this.#sinceSlip < recent.length || this.#sinceCancelled > KEPT_BLOCKS) return;
    const heard = joined(recent.slice(FARTHEST_SLIP, -FARTHEST_SLIP).map((it) => it.microphone));
    const predicted = joined(recent.map((block) => block.predicted));
    const { score, at } = likeness(heard, predicted);
    if (score < SURELY_SLIPPED || at === FARTHEST_SLIP * BLOCK) return;
    this.#path.delay(FARTHEST_SLIP * BLOCK - at);
    this.#sinceSlip = 0;
  }

  /**
   * Takes how far the block just processed stood above the noise, and gives how much of that counts.
   * Turning a residue down instead would drag the estimate of the noise down with it.
   */
  discounted(aboveDb: number): number {
    const counted = this.#onlyResidue ? 0 : aboveDb;
    this.#calmBlocks = this.trusted && counted <= ONSET_DB ? this.#calmBlocks + 1 : 0;
    this.#note(counted > ONSET_DB);
    return counted;
  }

  #note(speech: boolean): void {
    if (this.#quietBlocks > ECHO_BLOCKS / 4) return;
    if (this.#leaks.push(speech) > LEAK_WINDOW_BLOCKS) this.#leaks.shift();
    const share = this.#leaks.filter(Boolean).length / this.#leaks.length;
    if (this.#leaks.length >= FIRST_VERDICT_BLOCKS && share < TRUSTED_BELOW) this.trusted = true;
    else if (share > DISTRUSTED_ABOVE) this.trusted = false;
    this.#distrustedBlocks = this.trusted ? 0 : this.#distrustedBlocks + 1;
    if (this.#distrustedBlocks > RELEARN_BLOCKS) {
      this.#path = new EchoPath();
      this.#distrustedBlocks = 0;
    }
  }

  played(blocks: number): Float32Array {
    return joined(this.#kept.slice(-blocks).map((block) => block.played));
  }

  /** Whether the last so many blocks were only the host's own sound, leaking through. */
  isEcho(blocks: number): boolean {
    if (this.#sinceSlip < blocks) return true;
    const due = this.#kept.slice(-blocks - ECHO_BLOCKS).map((block) => block.played);
    const sounding = due.filter((block) => power(block) > AUDIBLE).length;
    if (sounding === 0) return false;
    const recent = this.#kept.slice(-blocks);
    const left = joined(recent.map((block) => block.left));
    const heard = joined(recent.map((block) => block.microphone));
    if (power(left) < LEAST_SURVIVING * power(heard)) return true;
    // The cue is a click to `likeness`, and so is any sharp word, but a word lasts longer.
    const powers = recent.map((block) => power(block.left));
    const loud = powers.filter((one) => one > Math.max(...powers) / 10).length;
    if (this.trusted && loud > LONGEST_BLIP && sounding <= 2 * LONGEST_BLIP) return false;
    return likeness(left, joined(due)).score > LIKENESS;
  }
}
