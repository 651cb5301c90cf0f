/**
 * The microphone and speaker, for as long as one game or sound check lasts.
 *
 * A phone call, a locked screen and a lost microphone all leave the sound unusable. Nothing is then
 * heard, so the game stands still until the devices have been opened afresh.
 */

import type { Sounding, Speech } from "../game/page.ts";
import { BLOCK, RATE, RECORDED } from "./format.ts";
import { Microphone } from "./microphone.ts";
import { Speaker } from "./speaker.ts";
import { woken } from "./voices.ts";
import { Zeros } from "./zeros.ts";

/** With `no-microphone`, the speaker still works, so the family can be told. */
export type Loss = "interrupted" | "no-microphone" | "no-voice";

export interface Follower {
  heard(block: Float32Array, speaker: Sounding): void;
  lost(what: Loss): void;
  restored(): void;
}

const LOOK_MS = 250;
const RETRY_MS = 2000;
/** A microphone can stop without a word. Looks are counted, as a busy page misses some. */
const LOOKS_WITHOUT_SOUND = 12;
/** No cabin gives exact zeros for this long, but an iPhone's microphone may after Siri. */
const DEAD_BLOCKS = (6 * RATE) / BLOCK;

export class Devices {
  #lost: Loss | undefined;
  #retryAt = 0;
  #quietLooks = 0;
  #zeros = 0;
  readonly #silences = new Zeros();
  #opening = false;
  /** Whether the devices have been opened since they were last unusable. */
  #fresh = true;

  /** Call it within a tap: only then does a browser let sound start. */
  static async open(follower: Follower, close: AbortSignal): Promise<Devices> {
    const voice = RECORDED ? undefined : woken();
    // Safari then goes on playing behind another app, and when the phone is set to silent.
    Object.assign((navigator as { audioSession?: object }).audioSession ?? {}, {
      type: "play-and-record",
    });
    let devices: Devices | undefined;
    const microphone = await Microphone.open((block) => devices?.heard(block));
    try {
      const speaker = await Speaker.on(microphone.out, voice, () => devices?.lose("no-voice"));
      close.throwIfAborted();
      devices = new Devices(microphone, speaker, follower, close);
      return devices;
    } catch (error) {
      microphone.close();
      throw error;
    }
  }

  private constructor(
    private microphone: Microphone,
    readonly speaker: Speaker,
    private readonly follower: Follower,
    private readonly closed: AbortSignal,
  ) {
    const timer = setInterval(() => this.#look(), LOOK_MS);
    document.addEventListener("visibilitychange", () => this.#look(), { signal: closed });
    closed.addEventListener("abort", () => {
      clearInterval(timer);
      this.microphone.close();
      speaker.cut();
    });
  }

  get lost(): boolean {
    return this.#lost !== undefined;
  }

  get label(): string {
    return this.microphone.label;
  }

  say(speech: Speech): void {
    // A reply that was on its way must not be spoken over a call.
    this.speaker.say(this.#audible ? speech : { ...speech, lines: [] });
  }

  /** Some phones give the sound back only within a tap. */
  async reopen(): Promise<void> {
    if (this.#opening) return;
    this.#opening = true;
    const opened = await Microphone.open((block) => this.heard(block)).catch(() => undefined);
    this.#opening = false;
    this.#retryAt = performance.now() + RETRY_MS;
    if (!opened || this.closed.aborted) return opened?.close();
    this.microphone.close();
    this.microphone = opened;
    this.speaker.out = opened.out;
    this.#quietLooks = 0;
    this.#fresh = true;
  }

  get #interrupted(): boolean {
    // Behind another app, a phone's own voice stops, and its microphone may give only zeros.
    const cutOff = document.hidden && (!RECORDED || this.#silences.cutOff);
    return cutOff || this.microphone.state === "muted";
  }

  get #audible(): boolean {
    return !this.#interrupted && this.microphone.context.state === "running";
  }

  private heard(block: Float32Array): void {
    this.#quietLooks = 0;
    const silent = !block.subarray(0, BLOCK).some(Boolean);
    this.#silences.note(silent);
    if (this.#lost) return;
    this.follower.heard(block, this.speaker.now);
    if (!silent) this.#zeros = 0;
    else if (this.speaker.now.playing) this.#zeros = this.#zeros < DEAD_BLOCKS ? 0 : this.#zeros;
    else if (++this.#zeros === DEAD_BLOCKS) void this.reopen();
  }

  #look(): void {
    if (this.#opening) return;
    const gone = this.microphone.state === "ended" || ++this.#quietLooks > LOOKS_WITHOUT_SOUND;
    if (!this.#audible) this.lose("interrupted");
    else if (gone) this.lose("no-microphone");
    else if (this.#lost && this.#fresh) {
      this.#lost = undefined;
      this.follower.restored();
    }
    if (this.#lost && !this.#interrupted && performance.now() >= this.#retryAt) void this.reopen();
  }

  private lose(what: Loss): void {
    this.#fresh = false;
    if (what === this.#lost) return;
    // A call takes the voice away too, so it is tried again, and the question with it.
    if (what === "no-voice") this.#retryAt = performance.now() + RETRY_MS;
    this.speaker.cut();
    this.#lost = what;
    this.follower.lost(what);
  }
}
