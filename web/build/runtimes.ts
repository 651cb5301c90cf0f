/** Adds the files that are made, not imported: Python, Vosk's WebAssembly and the icons. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { Plugin } from "vite";
import { compiledPython } from "./python.ts";
import { fasterVosk } from "./vosk.ts";

const ICON_SIZES = [192, 512];
const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];

const packaged = (path: string) => readFileSync(createRequire(import.meta.url).resolve(path));

export function runtimes(): Plugin {
  return {
    name: "runtimes",
    async generateBundle() {
      const add = (fileName: string, source: Uint8Array) =>
        this.emitFile({ type: "asset", fileName, source });
      for (const name of PYODIDE) add(`assets/python/${name}`, packaged(`pyodide/${name}`));
      for (const [name, zip] of await compiledPython()) add(`assets/python/${name}`, zip);
      add("assets/vosk.wasm", await fasterVosk());
      await initWasm(packaged("@resvg/resvg-wasm/index_bg.wasm"));
      for (const size of ICON_SIZES) {
        const icon = new Resvg(readFileSync("public/icon.svg"), {
          fitTo: { mode: "width", value: size },
        });
        add(`icon-${size}.png`, icon.render().asPng());
      }
    },
  };
}
