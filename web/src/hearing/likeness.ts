/** How like the host's own sound something is. `voice_game/audio/echo.py` does the same. */

import { Transform } from "./spectrum.ts";

/**
 * Their best correlation over the places at which `heard` fits inside `played`, and that place. The
 * spectrum is flattened so that no one pitch decides.
 */
export function likeness(heard: Float32Array, played: Float32Array) {
  const transform = new Transform(2 ** Math.ceil(Math.log2(heard.length + played.length)));
  const { spectrum, bins } = transform;
  transform.correlate(transform.spectrumOf(played), transform.spectrumOf(heard));
  let weights = 1e-12;
  for (let at = 0; at < 2 * bins; at += 2) {
    const size = Math.hypot(spectrum[at]!, spectrum[at + 1]!) + 1e-12;
    spectrum[at]! *= size ** -0.75;
    spectrum[at + 1]! *= size ** -0.75;
    weights += size ** 0.25;
  }
  const scores = transform.inverse(played.length - heard.length + 1);
  const best = scores.reduce((most, score) => Math.max(most, Math.abs(score)), 0);
  return { score: (best * bins) / weights, at: scores.findIndex((one) => Math.abs(one) === best) };
}
