/** Adds the files that are made, not imported: Python, our WebAssembly, notices and icons. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { Plugin } from "vite";
import { compiledProduct } from "./matrix-product.ts";
import { compiledPython } from "./python.ts";
import { fasterVosk } from "./vosk.ts";

const ICON_SIZES = [192, 512];
const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];

const packaged = (path: string) => readFileSync(createRequire(import.meta.url).resolve(path));

/** CPython keeps iOS off its wasm-gc trampoline, which has crashed it. Pyodide lacks that guard. */
function pyodide(name: string): Uint8Array {
  const file = packaged(`pyodide/${name}`);
  if (name !== "pyodide.asm.mjs") return file;
  const opening = "function getPyEMTrampolinePtr(){";
  if (!file.includes(opening)) throw new Error("Pyodide has changed: see if it guards iOS now.");
  // An iPad calls itself a Mac, and a worker cannot tell them apart.
  const guard = "if(/iPhone|iPad|Macintosh(?!.*Chrome)/.test(navigator.userAgent))return 0;";
  return Buffer.from(file.toString().replace(opening, opening + guard));
}

export function runtimes(): Plugin {
  return {
    name: "runtimes",
    async generateBundle() {
      const add = (fileName: string, source: Uint8Array) =>
        this.emitFile({ type: "asset", fileName, source });
      for (const name of PYODIDE) add(`assets/python/${name}`, pyodide(name));
      for (const [name, zip] of await compiledPython()) add(`assets/python/${name}`, zip);
      add("assets/vosk.wasm", await fasterVosk());
      add("assets/product.wasm", await compiledProduct());
      add("licences.txt", readFileSync("gathered/licences.txt"));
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
