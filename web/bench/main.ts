/** A page for `benchmarks/phone_ears.py`. It is built only with `--mode bench`. */

import { wrap } from "comlink";

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
Object.assign(window, { bench: wrap(worker) });
