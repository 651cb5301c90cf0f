/** Lets a parent hear how a child will be called, and say a name that the host has not recorded. */

import type { Remote } from "comlink";
import type { Game } from "./game/worker.ts";
import { BLOCK, RECORDED } from "./sound/format.ts";
import { Microphone } from "./sound/microphone.ts";
import { asText, nameIn } from "./sound/name.ts";
import { Speaker } from "./sound/speaker.ts";
import { woken } from "./sound/voices.ts";

const PATIENCE_MS = 12_000;

/** Call it within a tap. */
export async function playName(game: Remote<Game>, name: string): Promise<void> {
  const [speaker, greeting] = [Speaker.alone(RECORDED ? undefined : woken()), game.greeting(name)];
  await speaker.sayAndClose(await greeting);
}

/** Whether a name was heard, and kept. */
export async function recordName(game: Remote<Game>, name: string, listening: () => void) {
  const heard: Float32Array[] = [];
  let finish = (_: Float32Array | null) => {};
  const said = new Promise<Float32Array | null>((done) => {
    finish = done;
  });
  const microphone = await Microphone.open((block) => {
    heard.push(block.slice(0, BLOCK));
    const found = nameIn(heard);
    if (found !== undefined) finish(found);
  });
  listening();
  // A microphone that has stopped gives no blocks at all.
  setTimeout(finish, PATIENCE_MS, null);
  const sound = await said;
  microphone.close();
  if (sound) await game.keepName(name, asText(sound));
  return Boolean(sound);
}
