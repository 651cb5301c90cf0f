/** The sound side of listening. Python's `Listener` says when to do what, and what it means. */

import { type Remote, wrap } from "comlink";
import weights from "../../gathered/ear.bin?url";
import { BLOCK } from "../sound/format.ts";
import { lacksTreble } from "./bandwidth.ts";
import { Ear } from "./ear.ts";
import { EchoRemover } from "./echo.ts";
import { NoiseFollower } from "./noise.ts";
import { novelty } from "./novelty.ts";
import { joined } from "./spectrum.ts";
import type { Recogniser } from "./vosk.ts";

const KEPT_BLOCKS = 600;
const FEED_BLOCKS = 4;
const USUAL_PEAK = 0.4;
const HIGHEST_PEAK = 0.9;
const FULL_SCALE = 0.95;

const peakOf = (audio: Float32Array, around = 0) =>
  audio.reduce((most, sample) => Math.max(most, Math.abs(sample - around)), 1e-9);

type Measures = [
  levelDb: number,
  aboveDb: number,
  signal: boolean,
  trusted: boolean,
  echoing: boolean,
];

interface Utterance {
  /** The ear gets it whole, and Vosk gets it as it comes. */
  whole: Float32Array[];
  unfed: Float32Array[];
  gain: number;
}

export class Ears {
  /** Only a recorded voice can be cancelled, since the phone's own gives no samples. */
  cancelling = false;
  /** A slow phone that looked for "stop" all through a speech would be late for the answer. */
  behind = false;
  #echo = new EchoRemover();
  #noise = new NoiseFollower();
  #raw: Float32Array[] = [];
  #clean: Float32Array[] = [];
  #utterance: Utterance | undefined;

  static async open(site: URL): Promise<Ears> {
    const worker = new Worker(new URL("./vosk.ts", import.meta.url), { type: "module" });
    const vosk = wrap<Recogniser>(worker);
    const bytes = async (url: string) => (await fetch(new URL(url, site))).arrayBuffer();
    const [{ instance }, stored] = await Promise.all([
      bytes("assets/product.wasm").then((code) => WebAssembly.instantiate(code)),
      bytes(weights),
      vosk.load(new URL("assets/vosk.wasm", site).href),
    ]);
    const ear = new Ear(instance, new Uint8Array(stored));
    // A browser optimises code once it has run, which the first answer should not wait for.
    ear.hear(new Float32Array(50 * BLOCK));
    return new Ears(ear, vosk);
  }

  private constructor(
    private readonly ear: Ear,
    private readonly vosk: Remote<Recogniser>,
  ) {}

  reset(): void {
    this.#noise = new NoiseFollower();
    this.#echo = new EchoRemover();
    this.#raw = [];
    this.#clean = [];
    this.abandon();
    void this.vosk.warmUp();
  }

  /** `both` is a block of the microphone, then one of what was played, if that is known. */
  measure(both: Float32Array): Measures {
    const [block, echo] = [both.subarray(0, BLOCK), this.#echo];
    const near = this.cancelling ? echo.process(block, both.subarray(BLOCK)) : block;
    const { audio, levelDb, aboveDb } = this.#noise.process(near);
    if (this.#raw.push(block) > KEPT_BLOCKS) this.#raw.shift();
    this.#utterance?.whole.push(audio);
    if (this.#clean.push(audio) > KEPT_BLOCKS) this.#clean.shift();
    if ((this.#utterance?.unfed.push(audio) ?? 0) >= FEED_BLOCKS) this.#feed();
    return [levelDb, echo.discounted(aboveDb), block.some(Boolean), echo.trusted, echo.echoing];
  }

  isEcho(blocks: number): boolean {
    return this.#echo.isEcho(blocks);
  }

  /** `listening.evidence.Signal` for the latest blocks. */
  signal(blocks: number): string {
    const raw = joined(this.#raw.slice(-blocks));
    const offset = raw.reduce((sum, sample) => sum + sample, 0) / raw.length;
    return JSON.stringify([
      20 * Math.log10(peakOf(raw, offset)),
      raw.filter((sample) => Math.abs(sample) > FULL_SCALE).length / raw.length,
      lacksTreble(raw),
    ]);
  }

  expect(phrases: string): void {
    void this.vosk.expect(JSON.parse(phrases));
  }

  /** One sentence a line. */
  learn(everyday: string): void {
    void this.vosk.learn(everyday);
  }

  /** Starts with the blocks that came so many ago, and goes on with each new one. */
  begin(ages: string): void {
    const blocks = (JSON.parse(ages) as number[]).flatMap((age) => this.#clean.at(-age) ?? []);
    this.#utterance = { whole: blocks, unfed: [...blocks], gain: 0 };
    void this.vosk.begin();
    this.#feed();
  }

  abandon(): void {
    this.#utterance = undefined;
  }

  /** The ear's frames and Vosk's decode. Each has its own thread, so they work side by side. */
  async finish(): Promise<string> {
    this.#feed();
    const [audio, decode] = [joined(this.#utterance?.whole ?? []), this.vosk.finish()];
    this.abandon();
    return JSON.stringify([this.ear.hear(audio), await decode]);
  }

  overhear(blocks: number, played: boolean): string {
    if (this.behind || !this.cancelling) return "[]";
    const audio = played ? this.#echo.played(blocks) : joined(this.#raw.slice(-blocks));
    return JSON.stringify(this.ear.hear(audio));
  }

  novelty(blocks: number, playedBlocks: number): number {
    return novelty(joined(this.#raw.slice(-blocks)), this.#echo.played(playedBlocks));
  }

  async again(phrases: string): Promise<string> {
    return JSON.stringify(await this.vosk.again(JSON.parse(phrases)));
  }

  async everyday(): Promise<string> {
    return JSON.stringify(await this.vosk.everyday());
  }

  /** The opening of an utterance sets its gain, which falls only if the rest would clip. */
  #feed(): void {
    const utterance = this.#utterance;
    if (!utterance?.unfed.length) return;
    const audio = joined(utterance.unfed.splice(0));
    const peak = peakOf(audio);
    utterance.gain = Math.min(utterance.gain || USUAL_PEAK / peak, HIGHEST_PEAK / peak);
    void this.vosk.feed(audio.map((sample) => sample * utterance.gain));
  }
}
