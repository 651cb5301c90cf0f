/** Plays recordings to the app's own listener, as fast as it can take them. */

import { expose } from "comlink";
import { startPython } from "../src/game/python.ts";
import { Ears } from "../src/hearing/ears.ts";
import { BLOCK } from "../src/sound/format.ts";

let ears: Ears;
let listen: (ears: Ears, next: () => string | undefined, request: string) => Promise<string>;

expose({
  async open(address: string, files: Record<string, string>) {
    const site = new URL(address);
    const python = await startPython(site);
    for (const [path, text] of Object.entries(files)) {
      python.FS.mkdirTree(`/home/pyodide/${path.slice(0, path.lastIndexOf("/"))}`);
      python.FS.writeFile(path, text);
    }
    ears = await Ears.open(site);
    listen = python.pyimport("benchmarks.phone_listening").listen;
  },

  listen(pcm: string, request: string) {
    const bytes = Uint8Array.from(atob(pcm), (letter) => letter.charCodeAt(0));
    const audio = Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768);
    let at = 0;
    const next = () => {
      at += BLOCK;
      return at > audio.length
        ? undefined
        : JSON.stringify(ears.measure(audio.slice(at - BLOCK, at)));
    };
    ears.reset();
    return listen(ears, next, request);
  },
});
