/** Vosk's thread. It decodes one utterance at a time, as `recognition/vosk_recogniser.py` does. */

import loadVosk, { type Recognizer, type Vosk } from "virtual:vosk";
import { expose } from "comlink";
import { RATE } from "../sound/format.ts";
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
const SLOWED_RATE = 0.9 * RATE;

type Decode = [text: string, score: number][];

let vosk: Vosk;
let model: object;
let words: Set<string>;

/** A list of phrases and its decoder, which takes a while to make and so is used again. */
class Grammar {
  readonly #phrases: string;
  #idle: Recognizer | undefined;

  /** Vosk would drop a word that it lacks and keep the rest. An empty grammar kills it. */
  constructor(phrases: string[]) {
    const known = phrases.filter((phrase) => phrase.split(" ").every((word) => words.has(word)));
    this.#phrases = JSON.stringify(known.length > 0 ? known : [UNKNOWN]);
    this.#idle = this.take();
  }

  take(): Recognizer {
    const decoder = this.#idle ?? new vosk.Recognizer(model, SLOWED_RATE, this.#phrases);
    this.#idle = undefined;
    vosk.HEAP32[(decoder.$$.ptr + MAX_ALTERNATIVES_AT) / 4] = ALTERNATIVES;
    return decoder;
  }

  /** Only a final result leaves a decoder with nothing of its last utterance. */
  keep(finished: Recognizer): void {
    this.#idle = finished;
  }

  free(): void {
    this.#idle?.delete();
  }
}

class Pass {
  readonly #decoder: Recognizer;

  constructor(private readonly grammar: Grammar) {
    this.#decoder = grammar.take();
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
    this.grammar.keep(this.#decoder);
    return found.length > 0 ? found.map((each) => [each.text.trim(), each.confidence]) : [["", 0]];
  }

  abandon(): void {
    this.#decoder.delete();
  }
}

let expected: Grammar | undefined;
let everyday: Grammar | undefined;
let running: Pass | undefined;
let utterance: Float32Array[] = [];
let warm = false;

function abandon(): void {
  running?.abandon();
  running = undefined;
}

function onceMore(grammar: Grammar): Decode {
  const pass = new Pass(grammar);
  pass.feed(joined(utterance));
  return pass.finish();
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
  },

  /** It takes half a second, so it is done only when the names change, while the host speaks. */
  learn(sentences: string) {
    everyday?.free();
    everyday = new Grammar(sentences.split("\n"));
  },

  /** A browser optimises WebAssembly once it has run, which the first answer should not wait for. */
  warmUp() {
    if (warm) return;
    warm = true;
    utterance = [Float32Array.from({ length: RATE }, (_, at) => Math.sin(at ** 1.3) / 10)];
    recogniser.again([]);
  },

  begin() {
    if (!expected) throw new Error("Nothing is expected.");
    abandon();
    running = new Pass(expected);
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
    const decode = onceMore(grammar);
    grammar.free();
    return decode;
  },

  everyday(): Decode {
    if (!everyday) throw new Error("No sentences have been learnt.");
    return onceMore(everyday);
  },
};

export type Recogniser = typeof recogniser;
expose(recogniser);
