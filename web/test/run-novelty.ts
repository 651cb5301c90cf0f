/** Prints the novelty in two files of floats, for `tests/audio/test_echo_path.py`. */

import { novelty } from "../src/hearing/novelty.ts";
import { samples } from "./samples.ts";

const [heard = "", played = ""] = process.argv.slice(2);
console.log(novelty(samples(heard), samples(played)));
