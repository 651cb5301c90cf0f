/** Vosk's thread. It decodes one utterance at a time, as `recognition/vosk_recogniser.py` does. */

import loadVosk, { type Recognizer, type Vosk } from "virtual:vosk";
import { expose } from "comlink";
import { RATE } from "../sound/format.ts";
import { raised } from "../sound/tempo.ts";
import { joined } from "./spectrum.ts";

const MODEL = import.meta.glob<string>("../../gathered/vosk/**/*", {
  query: "?url",
  import: "default",
  eager: true,
});
/**
 * This build can list alternatives, but has no binding to ask for them, so the recogniser's field
 * is set directly. `build/vosk.ts` refuses any other build.
 */
const MAX_ALTERNATIVES_AT = 56;
const ALTERNATIVES = 20;
const UNKNOWN = "[unk]";
/** The model learnt from adults. Slowing a child's voice lengthens the vocal tract to match. */
const MAN_SPEED = 1;
const CHILD_SPEED = 0.87;

type Decode = [text: string, score: number][];

let vosk: Vosk;
let model: object;
let words: Set<string>;

/** A list of phrases and its decoders, which take a while to make and so are used again. */
class Grammar {
  readonly #phrases: string;
  readonly #idle = new Map<number, Recognizer>();

  /** Vosk would drop a word that it lacks and keep the rest. An empty grammar kills it. */
  constructor(phrases: string[]) {
    const known = phrases.filter((phrase) => phrase.split(" ").every((word) => words.has(word)));
    this.#phrases = JSON.stringify(known.length > 0 ? known : [UNKNOWN]);
  }

  take(speed: number): Recognizer {
    const decoder =
      this.#idle.get(speed) ?? new vosk.Recognizer(model, Math.round(RATE * speed), this.#phrases);
    this.#idle.delete(speed);
    vosk.HEAP32[(decoder.$$.ptr + MAX_ALTERNATIVES_AT) / 4] = ALTERNATIVES;
    return decoder;
  }

  /** Only a final result leaves a decoder with nothing of its last utterance. */
  keep(speed: number, finished: Recognizer): void {
    this.#idle.set(speed, finished);
  }

  free(): void {
    for (const decoder of this.#idle.values()) decoder.delete();
  }
}

class Pass {
  readonly #decoder: Recognizer;

  constructor(
    private readonly grammar: Grammar,
    private readonly speed: number,
  ) {
    this.#decoder = grammar.take(speed);
  }

  feed(audio: Float32Array): void {
    const address = vosk._malloc(audio.byteLength);
    const scaled = audio.map((sample) => sample * 32767);
    vosk.HEAPF32.set(scaled, address / 4);
    this.#decoder.AcceptWaveform(address, audio.length);
    vosk._free(address);
  }

  finish(): Decode {
    const found: { text: string; confidence: number }[] =
      JSON.parse(this.#decoder.FinalResult()).alternatives ?? [];
    this.grammar.keep(this.speed, this.#decoder);
    return found.length > 0 ? found.map((each) => [each.text.trim(), each.confidence]) : [["", 0]];
  }

  abandon(): void {
    this.#decoder.delete();
  }
}

let expected: Grammar | undefined;
let everyday: Grammar | undefined;
let running: Pass | undefined;
let speed = CHILD_SPEED;
let utterance: Float32Array[] = [];
let warm = false;

function abandon(): void {
  running?.abandon();
  running = undefined;
}

const recogniser = {
  async load(wasm: string) {
    const files = Object.entries(MODEL).map(async ([path, url]) => {
      const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
      return [path.replace(/^.*\/gathered/, ""), bytes] as const;
    });
    // It complains of the language model, which is left out on purpose.
    const printErr = (line: string) => line.includes("Gr.fst") || console.error(line);
    vosk = await loadVosk({ locateFile: () => wasm, printErr });
    vosk.SetLogLevel(-2);
    const fetched = new Map(await Promise.all(files));
    for (const [path, bytes] of fetched) {
      vosk.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      vosk.FS.writeFile(path, bytes, { canOwn: true });
    }
    model = new vosk.Model("/vosk");
    for (const path of fetched.keys()) vosk.FS.unlink(path);
    words = new Set(new TextDecoder().decode(fetched.get("/vosk/graph/words.txt")).match(/^\S+/gm));
  },

  expect(phrases: string[]) {
    abandon();
    expected?.free();
    expected = new Grammar(phrases);
    expected.keep(CHILD_SPEED, expected.take(CHILD_SPEED));
  },

  /** It takes half a second, so it is done only when the names change, while the host speaks. */
  learn(sentences: string) {
    everyday?.free();
    everyday = new Grammar(sentences.split("\n"));
    everyday.keep(1, everyday.take(1));
  },

  /** A browser optimises WebAssembly once it has run, which the first answer should not wait for. */
  warmUp() {
    if (warm) return;
    warm = true;
    utterance = [Float32Array.from({ length: RATE }, (_, at) => Math.sin(at ** 1.3) / 10)];
    recogniser.again([]);
  },

  begin(lowPitch: boolean) {
    if (!expected) throw new Error("Nothing is expected.");
    abandon();
    speed = lowPitch ? MAN_SPEED : CHILD_SPEED;
    running = new Pass(expected, speed);
    utterance = [];
  },

  feed(audio: Float32Array) {
    utterance.push(audio);
    running?.feed(audio);
  },

  finish(): Decode {
    const decode = running?.finish() ?? [["", 0]];
    running = undefined;
    return decode;
  },

  /** The latest utterance once more, against other phrases. */
  again(phrases: string[]): Decode {
    const grammar = new Grammar(phrases);
    const pass = new Pass(grammar, speed);
    for (const audio of utterance) pass.feed(audio);
    const decode = pass.finish();
    grammar.free();
    return decode;
  },

  /** The sound is slowed here, since a decoder for each speed would take twice the memory. */
  everyday(): Decode {
    if (!everyday) throw new Error("No sentences have been learnt.");
    const pass = new Pass(everyday, 1);
    pass.feed(raised(joined(utterance), speed));
    return pass.finish();
  },
};

export type Recogniser = typeof recogniser;
expose(recogniser);
