/**
 * The microphone and speaker, for as long as one game or sound check lasts.
 *
 * A phone call, a locked screen and a lost microphone all look alike from here: the sound is not
 * usable. Nothing is then heard, so the game stands still until it is usable again.
 */

import type { Sounding, Speech } from "../game/page.ts";
import { Problem } from "../problem.ts";
import { RATE, RECORDED } from "./format.ts";
import { Microphone } from "./microphone.ts";
import { Speaker } from "./speaker.ts";
import { woken } from "./voices.ts";

export interface Follower {
  heard(block: Float32Array, speaker: Sounding): void;
  /** With `microphone`, the speaker still works, so the family can be told. */
  lost(what: "microphone" | "everything"): void;
  restored(): void;
  voiceFailed(): void;
}

const LOOK_MS = 250;
const RETRY_MS = 2000;
/** A microphone can stop without a word. Looks are counted, as a busy page misses some. */
const LOOKS_WITHOUT_SOUND = 12;

export class Devices {
  #lost = false;
  #retryAt = 0;
  #restoreAt = 0;
  #quietLooks = 0;
  #opening = false;

  /** Call it within a tap: only then does a browser let sound start. */
  static async open(follower: Follower, close: AbortSignal): Promise<Devices> {
    const voice = RECORDED ? undefined : woken();
    // Safari then goes on playing behind another app, and when the phone is set to silent.
    Object.assign((navigator as { audioSession?: object }).audioSession ?? {}, {
      type: "play-and-record",
    });
    const context = new AudioContext({ sampleRate: RATE });
    const out = new GainNode(context);
    out.connect(context.destination);
    close.addEventListener("abort", () => context.close());
    let devices: Devices | undefined;
    const [microphone, speaker] = await Promise.all([
      Microphone.on(context, out, (block) => devices?.heard(block)),
      Speaker.on(out, voice, () => devices?.voiceFailed()),
    ]).catch(() => Promise.reject(new Problem("storage-cleared")));
    await microphone.open();
    if (close.aborted) microphone.close();
    close.throwIfAborted();
    devices = new Devices(context, microphone, speaker, follower, close);
    return devices;
  }

  private constructor(
    private readonly context: AudioContext,
    private readonly microphone: Microphone,
    readonly speaker: Speaker,
    private readonly follower: Follower,
    private readonly closed: AbortSignal,
  ) {
    const timer = setInterval(() => this.#look(), LOOK_MS);
    document.addEventListener("visibilitychange", () => this.#look(), { signal: closed });
    closed.addEventListener("abort", () => {
      clearInterval(timer);
      microphone.close();
      speaker.cut();
    });
  }

  get lost(): boolean {
    return this.#lost;
  }

  say(speech: Speech): void {
    // A reply that was on its way must not be spoken over a call.
    this.speaker.say(this.#audible ? speech : { ...speech, lines: [] });
  }

  /** Some phones give the sound back only within a tap. */
  async retry(): Promise<void> {
    this.#retryAt = performance.now() + RETRY_MS;
    this.context.resume().catch(() => {});
    if (this.#opening || !this.#microphoneGone) return;
    this.#opening = true;
    await this.microphone.open().catch(() => {});
    this.#opening = false;
    if (this.closed.aborted) this.microphone.close();
  }

  get #audible(): boolean {
    return (
      !document.hidden && this.context.state === "running" && this.microphone.state !== "muted"
    );
  }

  get #microphoneGone(): boolean {
    return this.microphone.state === "ended" || this.#quietLooks > LOOKS_WITHOUT_SOUND;
  }

  private heard(block: Float32Array): void {
    this.#quietLooks = 0;
    if (!this.#lost) this.follower.heard(block, this.speaker.now);
  }

  #look(): void {
    this.#quietLooks++;
    if (!this.#audible) this.#lose("everything");
    else if (this.#microphoneGone) this.#lose("microphone");
    else if (this.#lost && performance.now() >= this.#restoreAt) {
      this.#lost = false;
      this.follower.restored();
    }
    if (this.#lost && !document.hidden && performance.now() >= this.#retryAt) void this.retry();
  }

  #lose(what: "microphone" | "everything"): void {
    if (!this.#lost || what === "everything") this.speaker.cut();
    if (this.#lost) return;
    this.#lost = true;
    this.follower.lost(what);
  }

  /** A call takes the voice away too, so it is tried again, and the question with it. */
  private voiceFailed(): void {
    this.#restoreAt = performance.now() + RETRY_MS;
    this.#lose("everything");
    this.follower.voiceFailed();
  }
}
