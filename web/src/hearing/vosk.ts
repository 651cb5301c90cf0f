/** Vosk's thread. It decodes one utterance at a time, as `recognition/vosk_recogniser.py` does. */

import loadVosk, { type Recognizer, type Vosk } from "virtual:vosk";
import { expose } from "comlink";
import { RATE } from "../sound/format.ts";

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
const ANYTHING = '["[unk]"]';
/** The model learnt from adults. Slowing a child's voice lengthens the vocal tract to match. */
const MAN_SPEEDS = [1, 0.9] as const;
const CHILD_SPEEDS = [0.85, 0.95] as const;
const LONGEST_BARE_ANSWER = 1.8 * RATE;

type Grammars<Each> = [narrow: Each, likely: Each, wide: Each];
type Decode = [text: string, score: number][];

let vosk: Vosk;
let model: object;
let words: Set<string>;
let grammars: Grammars<string> = [ANYTHING, ANYTHING, ANYTHING];
let narrow: Recognizer[] = [];
let sentences: Recognizer[] = [];
/** Making these takes a fifth of the work, so the first pair for a child is made ahead. */
let spare: Recognizer[] = [];
let fed = 0;
let warm = false;

function decoder(grammar: string, speed: number): Recognizer {
  const made = new vosk.Recognizer(model, Math.round(RATE * speed), grammar);
  vosk.HEAP32[(made.$$.ptr + MAX_ALTERNATIVES_AT) / 4] = ALTERNATIVES;
  return made;
}

const forSentences = (speed: number) => grammars.slice(1).map((each) => decoder(each, speed));

function drop(decoders: Recognizer[]): void {
  for (const each of decoders.splice(0)) each.delete();
}

function result(finished: Recognizer): Decode {
  const found: { text: string; confidence: number }[] =
    JSON.parse(finished.FinalResult()).alternatives ?? [];
  return found.length > 0 ? found.map((each) => [each.text.trim(), each.confidence]) : [["", 0]];
}

/** Vosk would drop a word that it lacks and keep the rest. An empty grammar kills it. */
function grammar(phrases: string[]): string {
  const known = phrases.filter((phrase) => phrase.split(" ").every((word) => words.has(word)));
  return known.length > 0 ? JSON.stringify(known) : ANYTHING;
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

  /** A browser optimises WebAssembly once it has run, which the first answer should not wait for. */
  warmUp() {
    if (warm) return;
    warm = true;
    recogniser.begin(false);
    recogniser.feed(Float32Array.from({ length: RATE }, (_, at) => Math.sin(at ** 1.3) / 10));
    recogniser.finish();
  },

  expect([answers, likely, wide]: Grammars<string[]>) {
    grammars = [grammar(answers), grammar(likely), grammar(wide)];
    drop(spare);
    spare = forSentences(CHILD_SPEEDS[0]);
  },

  begin(lowPitch: boolean) {
    drop(narrow);
    drop(sentences);
    const speeds = lowPitch ? MAN_SPEEDS : CHILD_SPEEDS;
    narrow = speeds.map((speed) => decoder(grammars[0], speed));
    sentences = lowPitch || spare.length === 0 ? forSentences(speeds[0]) : spare.splice(0);
    fed = 0;
  },

  feed(audio: Float32Array) {
    fed += audio.length;
    if (fed > LONGEST_BARE_ANSWER) drop(narrow);
    const address = vosk._malloc(audio.byteLength);
    const scaled = audio.map((sample) => sample * 32767);
    vosk.HEAPF32.set(scaled, address / 4);
    for (const each of [...narrow, ...sentences]) each.AcceptWaveform(address, audio.length);
    vosk._free(address);
  },

  finish: () => [...narrow, ...sentences].map(result),
};

export type Recogniser = typeof recogniser;
expose(recogniser);
