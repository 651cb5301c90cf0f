/** The nearly black screen of a game in progress. A tap anywhere pauses it. */

import type { Loss } from "../sound/devices.ts";
import { element } from "./view.ts";

const DOUBLE_TAP_MS = 700;

const night = element("night", HTMLDialogElement);
const button = element("pause", HTMLButtonElement);
const finish = element("finish", HTMLButtonElement);
const themes = [...document.querySelectorAll<HTMLMetaElement>("meta[name=theme-color]")];

/** Until `leave` is aborted. Escape, or going back, calls `left`. */
export function nightfall(tapped: () => void, left: () => void, leave: AbortSignal): void {
  const colours = themes.map((theme) => theme.content);
  for (const theme of themes) theme.content = "#000";
  showNight("playing");
  night.showModal();
  // Or going back would scroll away from a message that has just been shown.
  history.scrollRestoration = "manual";
  if (!history.state) history.pushState("night", "");
  button.addEventListener("click", tapped, { signal: leave });
  night.addEventListener("close", left, { signal: leave });
  addEventListener("popstate", left, { signal: leave });
  finish.addEventListener("click", left, { signal: leave });
  // A car's own buttons, where the phone passes them on.
  const media = navigator.mediaSession as MediaSession | undefined;
  media?.setActionHandler("pause", () => finish.hidden && tapped());
  media?.setActionHandler("play", () => finish.hidden || tapped());
  leave.addEventListener("abort", () => {
    media?.setActionHandler("pause", null);
    media?.setActionHandler("play", null);
    night.close();
    if (history.state) history.back();
    for (const [index, theme] of themes.entries()) theme.content = colours[index] ?? "";
  });
}

export function showNight(state: "playing" | "paused" | Loss): void {
  for (const label of button.querySelectorAll<HTMLElement>("[data-night]")) {
    label.hidden = label.dataset.night !== state;
  }
  // The second half of a double tap must not land on it.
  if (finish.hidden && state !== "playing") {
    finish.disabled = true;
    setTimeout(() => {
      finish.disabled = false;
    }, DOUBLE_TAP_MS);
  }
  finish.hidden = state === "playing";
  if ("mediaSession" in navigator) {
    navigator.mediaSession.playbackState = state === "playing" ? "playing" : "paused";
  }
}

/** A browser takes the microphone away when the screen locks, and the lock when it is hidden. */
export function keepAwake(leave: AbortSignal): void {
  let held: WakeLockSentinel | undefined;
  const hold = async () => {
    if (held?.released === false) return;
    // A phone that is saving power may refuse. The game then pauses when the screen locks.
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    held = lock;
    if (leave.aborted) await lock?.release();
    else leave.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", hold, { signal: leave });
  button.addEventListener("click", hold, { signal: leave });
  void hold();
}
