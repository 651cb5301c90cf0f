/** Changes the speed or the pitch of recorded speech. */

const HOP = 240;
/** A whole period of a low voice, at 16 kHz. */
const SEARCH = 100;

/** The same pitch at another speed: each piece is taken from where it best continues the last. */
export function stretched(audio: Float32Array, speed: number): Float32Array {
  if (speed === 1) return audio;
  const out = new Float32Array(Math.round(audio.length / speed));
  let onward = 0;
  for (let at = 0; at < out.length; at += HOP) {
    const from = at && likest(audio, onward, Math.round(at * speed));
    for (let step = 0; step < HOP && at + step < out.length; step++) {
      const [old, next] = [audio[onward + step] ?? 0, audio[from + step] ?? 0];
      out[at + step] = old + ((next - old) * step) / HOP;
    }
    onward = from + HOP;
  }
  return out;
}

function likest(audio: Float32Array, model: number, around: number): number {
  let [best, most] = [around, 0];
  const last = model + HOP > audio.length ? 0 : Math.min(around + SEARCH, audio.length - HOP);
  for (let from = Math.max(0, around - SEARCH); from < last; from++) {
    let likeness = 0;
    for (let step = 0; step < HOP; step += 2)
      likeness += audio[from + step]! * audio[model + step]!;
    if (likeness > most) [best, most] = [from, likeness];
  }
  return best;
}

/** Higher and shorter together, as a tape that is run fast. */
export function raised(audio: Float32Array, pitch: number): Float32Array {
  if (pitch === 1) return audio;
  return Float32Array.from({ length: Math.floor((audio.length - 1) / pitch) }, (_, index) => {
    const [whole, part] = [Math.floor(index * pitch), (index * pitch) % 1];
    return audio[whole]! * (1 - part) + audio[whole + 1]! * part;
  });
}
