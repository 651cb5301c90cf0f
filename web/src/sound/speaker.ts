/** Says lines one after another, in the phone's own voice and the project's sounds. */

import type { Sounding, Speech } from "../game/page.ts";

const SOUNDS = import.meta.glob<string>("../../gathered/sounds/*.wav", {
  query: "?url",
  import: "default",
  eager: true,
});
const CUE = "listening";
const CHARACTER_PITCH = 1.7;
const SENTENCE_PAUSE_MS = 150;
/** Words start this soon after a sound does, over its tail. The fanfare gets its moment. */
const SOUND_HOLD_MS = 70;
const LONG_SOUND_MS = 1000;
/** A voice that has not finished by then has hung, as they sometimes do. */
const patienceMs = (text: string) => 8000 + 200 * text.length;
const gain = ({ volume }: Speech) => 10 ** ((1.5 * (volume - 10)) / 20);
const rate = ({ speed }: Speech) => 0.95 * 1.1 ** (speed - 4);
const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

export class Speaker {
  readonly now: Sounding = { speeches: 0, playing: null, sounding: false };
  #queue = Promise.resolve();
  #cut = new AbortController();
  #unfinished = 0;
  #gain = 1;
  /** Held because an utterance that is collected as garbage never reports its end. */
  #utterance: SpeechSynthesisUtterance | undefined;

  static async on(context: AudioContext, voice: SpeechSynthesisVoice, failed: () => void) {
    const decoded = Object.entries(SOUNDS).map(async ([path, url]) => {
      const sound = await context.decodeAudioData(await (await fetch(url)).arrayBuffer());
      return [path.replace(/^.*\/|\.wav$/g, ""), sound] as const;
    });
    // Bluetooth sleeps on pure silence, and then swallows the start of the next sentence.
    const hum = new ConstantSourceNode(context, { offset: 1e-4 });
    hum.connect(context.destination);
    hum.start();
    return new Speaker(context, voice, new Map(await Promise.all(decoded)), failed);
  }

  private constructor(
    private readonly context: AudioContext,
    private readonly voice: SpeechSynthesisVoice,
    private readonly sounds: Map<string, AudioBuffer>,
    private readonly failed: () => void,
  ) {}

  say(speech: Speech): void {
    const cut = this.#cut.signal;
    this.now.speeches++;
    this.#gain = gain(speech);
    for (const line of speech.lines) {
      this.#unfinished++;
      this.now.playing ??= line.role;
      this.#queue = this.#queue.then(async () => {
        if (cut.aborted) return;
        this.now.playing = line.role;
        if (line.sound) await this.#sound(line.sound);
        else await this.#speak(line.text, line.speaker === "character", rate(speech), cut);
        if (cut.aborted) return;
        this.now.sounding = false;
        if (--this.#unfinished === 0) this.now.playing = null;
        else if (line.text) await pause(SENTENCE_PAUSE_MS);
      });
    }
  }

  cue(): void {
    this.#play(CUE);
  }

  cut(): void {
    this.#cut.abort();
    this.#cut = new AbortController();
    this.#unfinished = 0;
    Object.assign(this.now, { playing: null, sounding: false });
    if (this.#utterance) speechSynthesis.cancel();
  }

  async #sound(name: string): Promise<void> {
    const ms = 1000 * this.#play(name);
    this.now.sounding = true;
    await pause(ms > LONG_SOUND_MS || this.#unfinished === 1 ? ms : SOUND_HOLD_MS);
  }

  /** Returns how many seconds it will take. */
  #play(name: string): number {
    const source = new AudioBufferSourceNode(this.context, {
      buffer: this.sounds.get(name) ?? null,
    });
    source
      .connect(new GainNode(this.context, { gain: this.#gain }))
      .connect(this.context.destination);
    source.start();
    return source.buffer?.duration ?? 0;
  }

  async #speak(text: string, character: boolean, rate: number, cut: AbortSignal): Promise<void> {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
      voice: this.voice,
      lang: this.voice.lang,
      pitch: character ? CHARACTER_PITCH : 1,
      volume: this.#gain,
      rate,
    });
    this.#utterance = utterance;
    const said = await new Promise<boolean>((done) => {
      utterance.onstart = () => Object.assign(this.now, { sounding: !cut.aborted });
      utterance.onend = () => done(true);
      utterance.onerror = cut.onabort = () => done(false);
      setTimeout(done, patienceMs(text), false);
      speechSynthesis.speak(utterance);
    });
    if (!said && !cut.aborted) this.failed();
    this.#utterance = undefined;
  }
}
