/** Prints the ear's frames for a file of floats, for `tests/recognition/test_ear.py`. */

import { readFileSync } from "node:fs";
import { compiledProduct } from "../build/matrix-product.ts";
import { Ear } from "../src/hearing/ear.ts";

const [weights = "", ...sounds] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(await compiledProduct());
const ear = new Ear(instance, readFileSync(weights));
const samples = (path: string) => new Float32Array(new Uint8Array(readFileSync(path)).buffer);
console.log(JSON.stringify(sounds.map((path) => ear.hear(samples(path)))));
