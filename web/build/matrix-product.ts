/**
 * A fast path for `cblas_sgemm`, in WebAssembly's text format: C = alpha A Bᵀ + beta C, by rows.
 *
 * Every layer of the ear, and of Vosk, is such a product. This one works on tiles of C, four floats
 * at a time. For any other kind of product it does nothing, and the original code follows it.
 */

import loadWabt from "wabt";

const ROWS = [0, 1, 2, 3];
const COLUMNS = [0, 1];
const ROW_MAJOR = 101;
const AS_IT_IS = 111;
const TRANSPOSED = 112;

const each = (indices: number[], write: (index: number) => string) => indices.map(write).join("\n");
const eachCell = (write: (row: number, column: number) => string) =>
  each(ROWS, (row) => each(COLUMNS, (column) => write(row, column)));

const get = (name: string) => `(local.get $${name})`;
const plus = (name: string, more: number) => `(i32.add ${get(name)} (i32.const ${more}))`;
const bytes = (floats: string) => `(i32.shl ${floats} (i32.const 2))`;
const load = (pointer: string) => `(v128.load (i32.add ${get(pointer)} ${get("at")}))`;
const lane = (name: string, index: number) => `(f32x4.extract_lane ${index} ${get(name)})`;

/** A tile that hangs over the edge reads its first row again, and stores nothing from it. */
const rowOf = (matrix: string, first: string, more: number, count: string) => `
  (local.set $${matrix}${more} (i32.add ${get(matrix)} ${bytes(`(i32.mul ${get(`ld${matrix}`)}
    (select ${plus(first, more)} ${get(first)} (i32.lt_s ${plus(first, more)} ${get(count)})))`)}))`;

const multiplyFour = (keep: (lanes: string) => string) => `
  ${each(COLUMNS, (column) => `(local.set $y${column} ${keep(load(`b${column}`))})`)}
  ${each(
    ROWS,
    (row) => `(local.set $x ${load(`a${row}`)})
      ${each(
        COLUMNS,
        (column) => `(local.set $sum${row}${column}
          (f32x4.add ${get(`sum${row}${column}`)} (f32x4.mul ${get("x")} ${get(`y${column}`)})))`,
      )}`,
  )}`;

const store = (row: number, column: number) => {
  const sum = `sum${row}${column}`;
  const total = `(f32.add (f32.add ${lane(sum, 0)} ${lane(sum, 1)})
    (f32.add ${lane(sum, 2)} ${lane(sum, 3)}))`;
  // With a beta of zero, C may hold anything, not-a-number included.
  const kept = `(select (f32.mul ${get("beta")} (f32.load ${get("at")})) (f32.const 0)
    (f32.ne ${get("beta")} (f32.const 0)))`;
  const cell = `(i32.add (i32.mul ${plus("i", row)} ${get("ldc")}) ${plus("j", column)})`;
  return `
    (if (i32.and (i32.lt_s ${plus("i", row)} ${get("m")}) (i32.lt_s ${plus("j", column)} ${get("n")}))
      (then
        (local.set $at (i32.add ${get("c")} ${bytes(cell)}))
        (f32.store ${get("at")} (f32.add (f32.mul ${get("alpha")} ${total}) ${kept}))))`;
};

const MATRIX_PRODUCT = `(module (memory (export "memory") 1) (func (export "product")
  (param $order i32) (param $turnA i32) (param $turnB i32) (param $m i32) (param $n i32)
  (param $k i32) (param $alpha f32) (param $a i32) (param $lda i32) (param $b i32) (param $ldb i32)
  (param $beta f32) (param $c i32) (param $ldc i32)
  (local $originalsOwn i32) (local $i i32) (local $j i32) (local $at i32) (local $odd i32)
  ${each(ROWS, (row) => `(local $a${row} i32)`)}
  ${each(COLUMNS, (column) => `(local $b${column} i32)`)}
  (local $x v128) (local $oddLanes v128)
  ${each(COLUMNS, (column) => `(local $y${column} v128)`)}
  ${eachCell((row, column) => `(local $sum${row}${column} v128)`)}
  (block $otherKind
    (br_if $otherKind (i32.ne ${get("order")} (i32.const ${ROW_MAJOR})))
    (br_if $otherKind (i32.ne ${get("turnA")} (i32.const ${AS_IT_IS})))
    (br_if $otherKind (i32.ne ${get("turnB")} (i32.const ${TRANSPOSED})))
    (br_if $otherKind (i32.lt_s ${get("k")} (i32.const 4)))
    (local.set $odd (i32.and ${get("k")} (i32.const 3)))
    (local.set $oddLanes (i32x4.lt_s (v128.const i32x4 0 1 2 3) (i32x4.splat ${get("odd")})))
    (loop $columns
      ${each(COLUMNS, (column) => rowOf("b", "j", column, "n"))}
      (local.set $i (i32.const 0))
      (loop $rows
        ${each(ROWS, (row) => rowOf("a", "i", row, "m"))}
        ${eachCell((row, column) => `(local.set $sum${row}${column} (v128.const i32x4 0 0 0 0))`)}
        (local.set $at (i32.const 0))
        ${multiplyFour((lanes) => `(v128.and ${lanes} ${get("oddLanes")})`)}
        (local.set $at ${bytes(get("odd"))})
        (loop $along
          ${multiplyFour((lanes) => lanes)}
          (br_if $along (i32.lt_u (local.tee $at ${plus("at", 16)}) ${bytes(get("k"))})))
        ${eachCell(store)}
        (br_if $rows (i32.lt_s (local.tee $i ${plus("i", ROWS.length)}) ${get("m")})))
      (br_if $columns (i32.lt_s (local.tee $j ${plus("j", COLUMNS.length)}) ${get("n")})))
    (return))))`;

export async function compiledProduct(): Promise<Uint8Array<ArrayBuffer>> {
  const parsed = (await loadWabt()).parseWat("product.wat", MATRIX_PRODUCT);
  return new Uint8Array(parsed.toBinary({}).buffer);
}
