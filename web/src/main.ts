/** Takes the page from its first load to "Ready for the road". */

import { wrap } from "comlink";
import { Controls } from "./controls.ts";
import type { Game } from "./game/worker.ts";
import { install, onlyTab } from "./offline/install.ts";
import * as view from "./page/view.ts";
import { Problem } from "./problem.ts";
import { RECORDED } from "./sound/format.ts";
import { voiceListed } from "./sound/voices.ts";

const NEEDED = [
  "caches",
  "AudioWorkletNode",
  "WebAssembly",
  ...(RECORDED ? [] : ["speechSynthesis"]),
];
const site = new URL("./", location.href);

function stuck(error: unknown, retry?: () => void): void {
  view.showStage("stuck");
  view.showProblem(Problem.from(error), retry);
}

async function start(): Promise<void> {
  if (!(NEEDED.every((name) => name in window) && navigator.serviceWorker && navigator.locks)) {
    throw new Problem("unsupported");
  }
  Controls.prepare();
  // Asking makes the browser start on its list of voices.
  if (!RECORDED) speechSynthesis.getVoices();
  // Otherwise the browser may evict the download, and the saves with it, to make room.
  void navigator.storage?.persist?.();
  await install(site, { progress: view.showProgress, stopped: stuck });
  await onlyTab(site, () => stuck(new Problem("second-tab")));
  view.showStage("starting");
  const worker = new Worker(new URL("./game/worker.ts", import.meta.url), { type: "module" });
  const controls = new Controls(wrap<Game>(worker), site, stuck);
  worker.onerror = controls.crashed;
  await controls.open();
  if (!RECORDED) await voiceListed(() => stuck(new Problem("no-voice")));
  view.showStage("ready");
}

// This calls off the watchdog.
document.body.dataset.begun = "yes";
view.showStage("starting");
start().catch(stuck);
