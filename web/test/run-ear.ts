/** Prints the ear's frames for a file of floats, for `tests/recognition/test_ear.py`. */

import { readFileSync } from "node:fs";
import { compiledProduct } from "../build/matrix-product.ts";
import { Ear } from "../src/hearing/ear.ts";
import { samples } from "./samples.ts";

const [weights = "", ...sounds] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(await compiledProduct());
const ear = new Ear(instance, readFileSync(weights));
console.log(JSON.stringify(sounds.map((path) => ear.hear(samples(path)))));
