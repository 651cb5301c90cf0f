import assert from "node:assert/strict";
import { test } from "node:test";
import { BLOCK, RATE } from "../src/sound/format.ts";
import { asText, fromText, nameIn } from "../src/sound/name.ts";

const sound = (seconds: number, level: number) =>
  Array.from({ length: (seconds * RATE) / BLOCK }, () =>
    Float32Array.from({ length: BLOCK }, (_, at) => level * Math.sin(at)),
  );

test("a name is cut from the quiet around it, and from the tap before it", () => {
  const spoken = [...sound(0.1, 0.9), ...sound(1, 0.001), ...sound(0.5, 0.03)];
  assert.equal(nameIn([...spoken, ...sound(0.2, 0.001)]), undefined);
  const name = nameIn([...spoken, ...sound(0.7, 0.001)]);
  assert.ok(name);
  assert.ok(name.length >= 0.5 * RATE && name.length < 0.7 * RATE);
  assert.ok(Math.max(...name) > 0.15);
  assert.ok(
    fromText(asText(name)).every((sample, at) => Math.abs(sample - (name[at] ?? 1)) < 1e-4),
  );
});

test("silence, steady noise and a whole speech are no name", () => {
  assert.equal(nameIn(sound(9, 0)), null);
  assert.equal(nameIn(sound(9, 0.2)), null);
  assert.equal(nameIn([...sound(1, 0.001), ...sound(3, 0.1), ...sound(1, 0.001)]), null);
});
