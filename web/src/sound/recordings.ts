/** Puts a sentence together from the host's recorded phrases. `web/record.py` packs them. */

import { OpusDecoder } from "opus-decoder";
import { joined } from "../hearing/spectrum.ts";
import { RATE } from "./format.ts";
import { fromText } from "./name.ts";
import { raised, stretched } from "./tempo.ts";

type Packed = [pack: number, start: number, size: number, lent: boolean];
export type Clip = Packed | [name: string];

const FILES = import.meta.glob<string>("../../gathered/voice/*", {
  query: "?url",
  import: "default",
  eager: true,
});
/** The character says a name in the host's voice, raised by this much. */
const LENT_PITCH = 1.15;
const urls = (ending: string) =>
  Object.keys(FILES)
    .filter((path) => path.endsWith(ending))
    .sort()
    .map((path) => FILES[path]!);

export class Recordings {
  /** A site that was built for the phone's own voice has none. */
  static async open(): Promise<Recordings | undefined> {
    const [listed] = urls(".json");
    if (!listed) return undefined;
    const decoder = new OpusDecoder({ channels: 1, sampleRate: RATE });
    const [index, packs] = await Promise.all([
      (await fetch(listed)).text(),
      Promise.all(urls(".bin").map(async (url) => (await fetch(url)).arrayBuffer())),
      decoder.ready,
    ]);
    return new Recordings(index, packs, decoder);
  }

  private constructor(
    readonly index: string,
    private readonly packs: ArrayBuffer[],
    private readonly decoder: OpusDecoder<typeof RATE>,
  ) {}

  sentence(clips: Clip[], speed: number): Float32Array<ArrayBuffer> {
    const parts = clips.map((clip) =>
      clip.length === 1 ? fromText(clip[0]) : raised(this.#decoded(clip), clip[3] ? LENT_PITCH : 1),
    );
    return new Float32Array(stretched(joined(parts), speed));
  }

  #decoded([pack, start, size]: Packed): Float32Array {
    const clip = new DataView(this.packs[pack]!, start, size);
    const packets = [];
    for (let at = 0; at < size; at += 2 + clip.getUint16(at, true)) {
      packets.push(new Uint8Array(clip.buffer, start + at + 2, clip.getUint16(at, true)));
    }
    return this.decoder.decodeFrames(packets).channelData[0]!;
  }
}
