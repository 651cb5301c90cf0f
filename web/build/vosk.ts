/**
 * Adapts the published WebAssembly build of Vosk, which is pinned by its hash.
 *
 * Its matrix product is the plain reference one, which takes most of its time, so a faster one is
 * put in front. Its worker script is cut down to the loader, since we drive it ourselves.
 */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Plugin } from "vite";
import { compiledProduct } from "./matrix-product.ts";

const SHA256 = "e2a33196eacd6cd7d863392f877b9360664d7614ce97cddf9de5b5e637e2ccf9";
/** Which of the module's functions is `cblas_sgemm`. A profile shows it above the hottest one. */
const SGEMM = 1293;
/** The original declares its one local in this many bytes. */
const ORIGINAL_LOCALS = 3;
const CODE_SECTION = 10;
const AFTER_THE_LOADER = "// src/vosk.interfaces.ts";

const published = (name: string) =>
  readFileSync(createRequire(import.meta.url).resolve(`@lichess-org/vosk-browser/dist/${name}`));

export async function fasterVosk(): Promise<Buffer> {
  const wasm = published("vosk.wasm");
  if (createHash("sha256").update(wasm).digest("hex") !== SHA256) {
    throw new Error("vosk.wasm has changed: check SGEMM here, and MAX_ALTERNATIVES_AT in src/.");
  }
  const [fast] = functions(Buffer.from(await compiledProduct())).bodies;
  const { before, bodies, after } = functions(wasm);
  const original = bodies[SGEMM];
  if (!fast || !original) throw new Error("A matrix product is missing.");
  // The fast path loses its `end`, so that it runs on into the original.
  bodies[SGEMM] = Buffer.concat([fast.subarray(0, -1), original.subarray(ORIGINAL_LOCALS)]);
  const code = Buffer.concat([leb128(bodies.length), ...bodies.map(sized)]);
  return Buffer.concat([before, sized(code), after]);
}

export function voskLoader(): Plugin {
  return {
    name: "vosk-loader",
    resolveId: (id) => (id === "virtual:vosk" ? "\0vosk" : null),
    load(id) {
      if (id !== "\0vosk") return null;
      const [loader] = published("vosk.worker.js").toString().split(AFTER_THE_LOADER);
      return `${loader}\nexport default LoadVosk;`;
    },
  };
}

/** A module's function bodies, and the bytes on either side of its code section. */
function functions(wasm: Buffer) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = wasm.readUInt8(at++);
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  };
  const chunk = () => {
    const size = number();
    at += size;
    return wasm.subarray(at - size, at);
  };
  while (number() !== CODE_SECTION) chunk();
  const before = wasm.subarray(0, at);
  number();
  const bodies = Array.from({ length: number() }, chunk);
  return { before, bodies, after: wasm.subarray(at) };
}

const sized = (bytes: Buffer) => Buffer.concat([leb128(bytes.length), bytes]);

const leb128 = (value: number): Buffer =>
  value < 128
    ? Buffer.of(value)
    : Buffer.concat([Buffer.of((value & 127) | 128), leb128(value >> 7)]);
