import { readFileSync } from "node:fs";

export const samples = (path: string) =>
  new Float32Array(new Uint8Array(readFileSync(path)).buffer);
