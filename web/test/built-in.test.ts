import assert from "node:assert/strict";
import { test } from "node:test";
import { builtIn } from "../src/sound/built-in.ts";

const chosen = (...labels: string[]) =>
  builtIn(labels.map((label) => ({ kind: "audioinput", label, deviceId: label })));

test("the phone's own microphone is preferred to a car's", () => {
  assert.equal(chosen("Toyota Touch", "iPhone Microphone"), "iPhone Microphone");
  assert.equal(chosen("Default", "Speakerphone", "Bluetooth headset"), "Speakerphone");
});

test("the browser's choice stands when there is no other, or none that is known", () => {
  assert.equal(chosen("Default", "Speakerphone", "Headset earpiece"), undefined);
  assert.equal(chosen("USB Audio", "Webcam"), undefined);
});
