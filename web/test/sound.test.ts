import assert from "node:assert/strict";
import { test } from "node:test";
import { EchoRemover } from "../src/hearing/echo.ts";
import { novelty } from "../src/hearing/novelty.ts";
import { power } from "../src/hearing/spectrum.ts";
import { BLOCK, RATE } from "../src/sound/format.ts";
import { raised, stretched } from "../src/sound/tempo.ts";
import { Zeros } from "../src/sound/zeros.ts";

const tone = (hertz: number, length: number) =>
  Float32Array.from({ length }, (_, at) => 0.1 * Math.sin((2 * Math.PI * hertz * at) / RATE));
const hertz = (audio: Float32Array) =>
  (audio.filter((sample, at) => sample > 0 && audio[at - 1]! <= 0).length * RATE) / audio.length;

function hiss(length: number): Float32Array {
  let seed = 1;
  return Float32Array.from({ length }, () => {
    seed = (seed * 48271) % 2147483647;
    return 0.2 * (seed / 2147483647 - 0.5);
  });
}

for (const speed of [0.75, 1.33]) {
  test(`speech at ${speed} times the speed keeps its pitch`, () => {
    const out = stretched(tone(200, RATE), speed);
    assert.equal(out.length, Math.round(RATE / speed));
    assert.ok(Math.abs(hertz(out) - 200) < 6);
  });
}

test("the host's sound is known for what it is before it can be cancelled", () => {
  const [played, echo] = [hiss(60 * BLOCK), new EchoRemover()];
  const block = (at: number) => played.subarray(at * BLOCK, (at + 1) * BLOCK);
  for (let at = 5; at < 20; at++) echo.process(block(at - 5), block(at));
  assert.ok(!echo.trusted && echo.isEcho(8));
});

test("an echo whose delay jumps is no novelty, and a voice over it is", () => {
  const played = hiss(30 * BLOCK);
  const echo = new Float32Array(10 * BLOCK).map(
    (_, at) => played[at + (at < 5 * BLOCK ? 77 : 999)]!,
  );
  const voice = tone(5000, echo.length);
  assert.ok(novelty(echo, played) < 0.02);
  const both = echo.map((sample, at) => sample + voice[at]!);
  assert.ok(novelty(both, played) > 0.5);
});

test("where there is no echo, an answer on the host's heels is never taken for one", () => {
  for (let gap = 2; gap < 30; gap += 3) {
    const [echo, quiet] = [new EchoRemover(), new Float32Array(BLOCK)];
    const played = hiss(120 * BLOCK);
    played.set(tone(660, 5 * BLOCK), 115 * BLOCK);
    const voice = new Float32Array(15 * BLOCK);
    for (let harmonic = 1; harmonic < 9; harmonic++) {
      tone(165 * harmonic, voice.length).forEach((sample, at) => {
        voice[at]! += sample / harmonic;
      });
    }
    const block = (audio: Float32Array, at: number) =>
      at >= 0 && at * BLOCK < audio.length ? audio.subarray(at * BLOCK, (at + 1) * BLOCK) : quiet;
    for (let at = 0; at < 143 + gap; at++) {
      const heard = block(voice, at - 120 - gap);
      echo.process(heard, block(played, at));
      echo.discounted(heard === quiet ? 0 : 40);
    }
    assert.ok(echo.trusted && !echo.isEcho(23), `after ${gap} blocks`);
  }
});

test("a sharp word just after the cue is not taken for the cue's echo", () => {
  const [echo, played] = [new EchoRemover(), new Float32Array(180 * BLOCK)];
  const heard = played.slice();
  played.set(hiss(120 * BLOCK));
  const ringing = (hertz: number, length: number) =>
    tone(hertz, length).map((sample, at) => sample * Math.exp((-7 * at) / length));
  played.set(ringing(2093, 4 * BLOCK), 135 * BLOCK);
  for (let pulse = 0; pulse < 45; pulse++) {
    const faded = ringing(700, 100).map((sample) => sample * (pulse ? 0.3 : 1));
    heard.set(faded, 162 * BLOCK + 100 * pulse);
  }
  for (let at = 0; at < played.length; at += BLOCK) {
    echo.process(heard.subarray(at, at + BLOCK), played.subarray(at, at + BLOCK));
    echo.discounted(0);
  }
  assert.ok(echo.trusted && !echo.isEcho(20));
  echo.trusted = false;
  assert.ok(echo.isEcho(20), "this word is no test, since it is not like the cue");
});

test("a lent word is raised", () => {
  assert.ok(Math.abs(hertz(raised(tone(200, RATE), 1.15)) - 230) < 3);
});

for (const delayMs of [60, 250, 600]) {
  test(`an echo of ${delayMs} ms is removed, and a child who talks over it is not`, () => {
    const [played, child, echo] = [hiss(300 * BLOCK), tone(300, BLOCK), new EchoRemover()];
    const late = (delayMs * RATE) / 1000;
    const next = (block: number, near?: Float32Array) => {
      const heard = child.map(
        (_, at) => (played[block * BLOCK + at - late] ?? 0) + (near?.[at] ?? 0),
      );
      const left = echo.process(heard, played.subarray(block * BLOCK, (block + 1) * BLOCK));
      // In a silent room, even the faintest residue stands far above the noise.
      assert.ok(echo.discounted(10 * Math.log10(power(left) / 1e-14)) > 0 || !near);
      return left;
    };
    for (let block = 0; block < 290; block++) next(block);
    assert.ok(echo.trusted && echo.isEcho(10));
    assert.ok(Math.abs(power(next(290, child)) / power(child) - 1) < 0.1);
    for (let block = 291; block < 300; block++) next(block, child);
    assert.ok(!echo.isEcho(10));
  });
}

for (const slip of [185, -700]) {
  test(`an echo that slips by ${slip} samples is followed within a second`, () => {
    const [played, echo] = [hiss(350 * BLOCK), new EchoRemover()];
    let left = played;
    for (let block = 10; block < 350; block++) {
      const [now, late] = [block * BLOCK, 2000 + (block < 300 ? 0 : slip)];
      const heard = played.subarray(now - late, now - late + BLOCK);
      left = echo.process(heard, played.subarray(now, now + BLOCK)) as typeof played;
      echo.discounted(30);
    }
    assert.ok(echo.trusted && power(left) < power(played) / 100);
  });
}

test("zeros mean a lost microphone, unless it has always given them between words", () => {
  const after = (...runs: number[]) => {
    const zeros = new Zeros();
    for (const [at, seconds] of runs.entries()) {
      for (let block = 0; block < (seconds * RATE) / BLOCK; block++) zeros.note(at % 2 === 0);
    }
    return zeros.cutOff;
  };
  assert.deepEqual(
    [after(0.2, 5, 3), after(0.2, 5, 9, 5, 3), after(0.2, 5, 1)],
    [true, true, false],
  );
  assert.deepEqual([after(9), after(4, 2, 3)], [false, false]);
});
