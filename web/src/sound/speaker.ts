/** Says lines one after another, as recordings or in the phone's own voice. */

import type { Line, Sounding, Speech } from "../game/page.ts";
import { Problem } from "../problem.ts";
import { pace, RATE } from "./format.ts";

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
const rate = ({ speed }: Speech) => 0.95 * pace(speed);
const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

export class Speaker {
  readonly now: Sounding = { speeches: 0, playing: null, sounding: false };
  #queue = Promise.resolve();
  #cut = new AbortController();
  #unfinished: Line[] = [];
  #sources = new Set<AudioBufferSourceNode>();
  #gain = 1;
  /** Held because an utterance that is collected as garbage never reports its end. */
  #utterance: SpeechSynthesisUtterance | undefined;

  static async on(out: AudioNode, voice: SpeechSynthesisVoice | undefined, failed: () => void) {
    const { context } = out;
    const decoded = Object.entries(SOUNDS).map(async ([path, url]) => {
      const sound = await context.decodeAudioData(await (await fetch(url)).arrayBuffer());
      return [path.replace(/^.*\/|\.wav$/g, ""), sound] as const;
    });
    const sounds = await Promise.all(decoded).catch(() => {
      throw new Problem("storage-cleared");
    });
    return new Speaker(out, voice, new Map(sounds), failed);
  }

  /** For one speech. It has a context of its own, so it needs none of a game's devices. */
  static alone(voice: SpeechSynthesisVoice | undefined): Speaker {
    return new Speaker(new AudioContext().destination, voice, new Map(), () => {});
  }

  private constructor(
    public out: AudioNode,
    readonly voice: SpeechSynthesisVoice | undefined,
    private readonly sounds: Map<string, AudioBuffer>,
    private readonly failed: () => void,
  ) {}

  say(speech: Speech): void {
    const cut = this.#cut.signal;
    this.now.speeches++;
    this.#gain = gain(speech);
    for (const line of speech.lines) {
      this.#unfinished.push(line);
      this.now.playing ??= line.role;
      this.#queue = this.#queue.then(async () => {
        if (cut.aborted || !this.#unfinished.includes(line)) return;
        this.now.playing = line.role;
        if (line.sound) await this.#sound(line.sound);
        else if (line.audio) await this.#recorded(line.audio, cut);
        else await this.#speak(line.text, line.speaker === "character", rate(speech), cut);
        if (cut.aborted) return;
        this.now.sounding = false;
        this.#unfinished.shift();
        if (this.#unfinished.length === 0) this.now.playing = null;
        else if (line.text) await pause(SENTENCE_PAUSE_MS);
      });
    }
  }

  async sayAndClose(speech: Speech): Promise<void> {
    this.say(speech);
    await this.#queue.then(() => pause(LONG_SOUND_MS));
    await (this.out.context as AudioContext).close();
  }

  cue(): void {
    this.#play(this.sounds.get(CUE));
  }

  cut(keepNews = false): void {
    const [sounding] = this.#unfinished;
    const news = keepNews ? this.#unfinished.filter((line) => line.role === "news") : [];
    if (sounding && news.length > 0) {
      this.#unfinished = [...new Set([sounding, ...news])];
      return;
    }
    for (const source of this.#sources) source.stop();
    this.#cut.abort();
    this.#cut = new AbortController();
    this.#unfinished = [];
    Object.assign(this.now, { playing: null, sounding: false });
    if (this.#utterance) speechSynthesis.cancel();
  }

  async #sound(name: string): Promise<void> {
    const ms = 1000 * this.#play(this.sounds.get(name));
    this.now.sounding = true;
    await pause(ms > LONG_SOUND_MS || this.#unfinished.length === 1 ? ms : SOUND_HOLD_MS);
  }

  async #recorded(audio: Float32Array<ArrayBuffer>, cut: AbortSignal): Promise<void> {
    if (audio.length === 0) return;
    const buffer = new AudioBuffer({ length: audio.length, sampleRate: RATE });
    buffer.copyToChannel(audio, 0);
    this.now.sounding = true;
    await new Promise((done) => {
      setTimeout(done, 1000 * this.#play(buffer));
      cut.onabort = done;
    });
  }

  /** Returns how many seconds it will take. */
  #play(buffer: AudioBuffer | undefined): number {
    const { context } = this.out;
    const source = new AudioBufferSourceNode(context, { buffer: buffer ?? null });
    source.connect(new GainNode(context, { gain: this.#gain })).connect(this.out);
    source.onended = () => this.#sources.delete(source);
    this.#sources.add(source);
    source.start();
    return buffer?.duration ?? 0;
  }

  async #speak(text: string, character: boolean, rate: number, cut: AbortSignal): Promise<void> {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
      voice: this.voice,
      lang: this.voice?.lang,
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
