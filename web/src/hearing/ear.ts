/**
 * Runs the ear, as `voice_game/recognition/ear.py` does: sound goes in, and the chances of each
 * phoneme come out. Its matrix products are those of `build/matrix-product.ts`.
 */

const HEADS = 8;
const TURNED = 32;
const LAYERS = 6;
const MIDWAY = 3;
const PEAK = 0.5;
const SHORTEST = 2400;
const PAGE_BYTES = 65536;
/** For the work on seven seconds of sound. A page that is not used costs nothing. */
const ROOM_BYTES = 72e6;
const [ROW_MAJOR, AS_IT_IS, TRANSPOSED] = [101, 111, 112];

/** Rows may overlap, which is how a convolution sees its input. */
interface Matrix {
  data: Float32Array;
  rows: number;
  width: number;
  step: number;
}

/** Each array's name, rows and width. A matrix is of bytes, and a single row is of floats. */
type Index = [name: string, rows: number, width: number][];
type Stored = { data: Int8Array | Float32Array; rows: number; width: number };
type Product = (...given: number[]) => void;

const at = (data: Float32Array, index: number) => data[index] as number;
const row = ({ data, width, step }: Matrix, index: number) =>
  data.subarray(index * step, index * step + width);

export class Ear {
  readonly #weights = new Map<string, Stored>();
  readonly #memory: Float32Array;
  readonly #product: Product;
  #used = 0;

  /** `stored` is what `web/gather.py` writes: a line of JSON with the index, and then the arrays. */
  constructor(wasm: WebAssembly.Instance, stored: Uint8Array) {
    const memory = wasm.exports.memory as WebAssembly.Memory;
    memory.grow(Math.ceil(ROOM_BYTES / PAGE_BYTES));
    this.#memory = new Float32Array(memory.buffer);
    this.#product = wasm.exports.product as Product;
    let next = stored.indexOf(10) + 1;
    const index: Index = JSON.parse(new TextDecoder().decode(stored.subarray(0, next)));
    for (const [name, rows, width] of index) {
      const Kind = rows > 1 ? Int8Array : Float32Array;
      const size = rows * width * Kind.BYTES_PER_ELEMENT;
      const { buffer } = new Uint8Array(stored.subarray(next, next + size));
      this.#weights.set(name, { data: new Kind(buffer), rows, width });
      next += size;
    }
  }

  /** A row for each frame: the chance of a blank, and then of each phoneme. */
  hear(audio: Float32Array): number[][] {
    const used = this.#used;
    const peak = audio.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1e-6);
    const sound = this.#matrix(Math.max(audio.length, SHORTEST), 1);
    sound.data.fill(0).set(audio.map((sample) => (sample * PEAK) / peak));
    let x = this.#convolved("conv1", sound, 64);
    x.data.set(x.data.map(Math.tanh));
    normalise(x.data, x.data);
    this.#scaled(x, "level.weight", "level.bias");
    x = gelu(this.#convolved("conv3", gelu(this.#convolved("conv2", x, 3)), 2));
    const both = this.#matrix(x.rows + 2, 2 * x.width);
    both.data.fill(0);
    for (let layer = 0; layer < LAYERS; layer++) {
      this.#layer(`layers.${layer}`, x);
      const half = [MIDWAY, LAYERS - 1].indexOf(layer);
      for (let frame = 0; half >= 0 && frame < x.rows; frame++) {
        normalise(row(x, frame), row(both, frame + 1).subarray(half * x.width));
      }
    }
    const scores = softmax(this.#linear("out", gelu(this.#convolved("head", both, 1))));
    this.#used = used;
    return Array.from({ length: scores.rows }, (_, frame) => [...row(scores, frame)]);
  }

  #layer(name: string, x: Matrix): void {
    const used = this.#used;
    const asked = this.#linear(`${name}.ask`, this.#normal(x, `${name}.gain1`));
    const size = x.width / HEADS;
    const [attended, shares] = [this.#matrix(x.rows, x.width), this.#matrix(x.rows, x.rows)];
    const values = this.#matrix(size, x.rows);
    turn(asked, size, 2 * HEADS);
    for (let head = 0; head < HEADS; head++) {
      const part = (of: Matrix, first: number) => ({
        ...of,
        data: of.data.subarray(first + head * size),
        width: size,
      });
      const value = part(asked, 2 * x.width);
      for (let cell = 0; cell < values.data.length; cell++) {
        values.data[cell] = at(
          value.data,
          (cell % x.rows) * value.step + Math.floor(cell / x.rows),
        );
      }
      this.#multiply(part(asked, 0), part(asked, x.width), shares, size ** -0.5);
      this.#multiply(softmax(shares), values, part(attended, 0));
    }
    add(x, this.#linear(`${name}.mix`, attended));
    const wide = gelu(this.#linear(`${name}.up`, this.#normal(x, `${name}.gain2`)));
    add(x, this.#linear(`${name}.down`, wide));
    this.#used = used;
  }

  #convolved(name: string, x: Matrix, stride: number): Matrix {
    const { width } = this.#weight(`${name}.weight`);
    const step = stride * x.width;
    const rows = Math.floor((x.data.length - width) / step) + 1;
    return this.#linear(name, { data: x.data, rows, width, step });
  }

  #linear(name: string, x: Matrix): Matrix {
    const { data, rows, width } = this.#weight(`${name}.weight`);
    const [out, weight] = [this.#matrix(x.rows, rows), this.#matrix(rows, width)];
    weight.data.set(data);
    this.#multiply(x, weight, out);
    this.#used -= data.length;
    return this.#scaled(out, `${name}.weight.scale`, `${name}.bias`);
  }

  #normal(x: Matrix, gain: string): Matrix {
    const out = this.#matrix(x.rows, x.width);
    for (let frame = 0; frame < x.rows; frame++) normalise(row(x, frame), row(out, frame));
    return this.#scaled(out, gain);
  }

  #scaled(x: Matrix, gain: string, bias = ""): Matrix {
    const [gains, biases] = [this.#weight(gain).data, this.#weights.get(bias)?.data];
    for (let start = 0; start < x.data.length; start += x.width) {
      for (let column = 0; column < x.width; column++) {
        const scaled = at(x.data, start + column) * (gains[column] as number);
        x.data[start + column] = scaled + (biases?.[column] ?? 0);
      }
    }
    return x;
  }

  /** `out` becomes `scale` times `a` times the transpose of `b`. */
  #multiply(a: Matrix, b: Matrix, out: Matrix, scale = 1): void {
    const place = (matrix: Matrix) => [matrix.data.byteOffset, matrix.step];
    const shape = [ROW_MAJOR, AS_IT_IS, TRANSPOSED, a.rows, b.rows, a.width];
    this.#product(...shape, scale, ...place(a), ...place(b), 0, ...place(out));
  }

  #matrix(rows: number, width: number): Matrix {
    this.#used += rows * width;
    const data = this.#memory.subarray(this.#used - rows * width, this.#used);
    return { data, rows, width, step: width };
  }

  #weight(name: string): Stored {
    const weight = this.#weights.get(name);
    if (!weight) throw new Error(`The ear has no ${name}.`);
    return weight;
  }
}

function add(x: Matrix, more: Matrix): void {
  for (let cell = 0; cell < x.data.length; cell++) {
    x.data[cell] = at(x.data, cell) + at(more.data, cell);
  }
}

function normalise(from: Float32Array, to: Float32Array): void {
  let [sum, squares] = [0, 0];
  for (let cell = 0; cell < from.length; cell++) {
    sum += at(from, cell);
    squares += at(from, cell) ** 2;
  }
  const mean = sum / from.length;
  const spread = Math.sqrt(squares / from.length - mean * mean + 1e-5);
  for (let cell = 0; cell < from.length; cell++) to[cell] = (at(from, cell) - mean) / spread;
}

function gelu(x: Matrix): Matrix {
  for (let cell = 0; cell < x.data.length; cell++) {
    const value = at(x.data, cell);
    x.data[cell] = value / (1 + Math.exp(-value * (1.5957692 + 0.0713548 * value * value)));
  }
  return x;
}

function softmax(x: Matrix): Matrix {
  for (let frame = 0; frame < x.rows; frame++) {
    const scores = row(x, frame);
    const most = Math.max(...scores);
    const odds = scores.map((score) => Math.exp(score - most));
    const total = odds.reduce((sum, odd) => sum + odd);
    scores.set(odds.map((odd) => odd / total));
  }
  return x;
}

/** Rotary positions, for the first so many heads: each pair is turned by an angle that grows. */
function turn(x: Matrix, size: number, heads: number): void {
  for (let frame = 0; frame < x.rows; frame++) {
    for (let pair = 0; pair < TURNED; pair += 2) {
      const angle = frame * 10_000 ** (-pair / TURNED);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      for (let head = 0; head < heads; head++) {
        const cell = frame * x.step + head * size + pair;
        const [real, imaginary] = [at(x.data, cell), at(x.data, cell + 1)];
        x.data[cell] = real * cos - imaginary * sin;
        x.data[cell + 1] = real * sin + imaginary * cos;
      }
    }
  }
}
