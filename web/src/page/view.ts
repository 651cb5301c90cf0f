/** The page before Play. Its words are in `index.html`, and anything else goes in as text. */

import type { CheckState } from "../game/page.ts";
import { Problem } from "../problem.ts";

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

export const play = element("play", HTMLButtonElement);
export const float = element("float", HTMLButtonElement);
export const checkBehind = element("check-behind", HTMLButtonElement);
export const check = element("check", HTMLButtonElement);
const progress = element("progress", HTMLProgressElement);
const problem = element("problem", HTMLElement);
const meter = element("level", HTMLMeterElement);

function fill(id: string, template: string | null): HTMLElement {
  const words = template ? [element(template, HTMLTemplateElement).content.cloneNode(true)] : [];
  const place = element(id, HTMLElement);
  place.replaceChildren(...words);
  return place;
}

export function showStage(stage: "starting" | "downloading" | "ready" | "stuck"): void {
  if (document.body.dataset.stage === stage) return;
  fill("stage", `stage-${stage}`);
  showProblem(null);
  document.body.dataset.stage = stage;
  for (const button of [play, float, check, checkBehind]) button.disabled = stage !== "ready";
}

export function showProgress(done: number, total: number): void {
  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  showStage("downloading");
  progress.value = done / total;
  element("amount", HTMLElement).textContent = `${megabytes(done)} of ${megabytes(total)} MB`;
}

/** With nothing stored and no signal, a reload would end at the browser's own error page. */
async function reload(): Promise<void> {
  const page = await fetch(location.pathname, { cache: "no-cache" }).catch(() => undefined);
  if (page?.ok) location.reload();
  else showProblem(new Problem("storage-cleared"));
}

export function showProblem(what: Problem | null, retry: () => void = reload): void {
  // The same trouble, met again at each try, is not announced again.
  const known = problem.dataset.name === what?.name;
  problem.dataset.name = what?.name ?? "";
  if (!known) {
    fill("problem", what && `problem-${what.name}`);
    problem.querySelector("[data-detail]")?.append(what?.detail ?? "");
    if (what) problem.scrollIntoView({ block: "nearest" });
  }
  for (const button of problem.querySelectorAll("button")) button.onclick = retry;
}

/** Apart from other problems, because it lasts until saving works, whatever is tapped. */
export function showSaving(trouble: string): void {
  fill(
    "saving",
    trouble ? `saving-${["full", "unread"].includes(trouble) ? trouble : "failing"}` : null,
  );
}

/** Where the game's own volume is down, turning the phone up is not the fix. */
export function showSoft(soft: boolean): void {
  element("soft", HTMLElement).hidden = !soft;
}

export function showMicrophone(label: string): void {
  const used = element("used", HTMLElement);
  used.querySelector("q")?.replaceChildren(label);
  used.hidden = !label;
}

type Behind = "leave" | "too-soon" | "behind" | "not-behind";

export function showCheck(state: CheckState | Behind | "speaking" | null): void {
  fill("verdict", state && `verdict-${state}`).dataset.state = state ?? "";
  meter.hidden = state !== "listening" && state !== "speaking";
  check.textContent = (meter.hidden ? check.dataset.idle : check.dataset.busy) ?? "";
}

/** Once there is a verdict, the button starts a new check, though the host may still be speaking. */
export const checking = (): boolean => !meter.hidden;

/** A check that was cut short has no verdict to leave behind. */
export function endCheck(): void {
  if (checking()) showCheck(null);
}

export function showLevel(block: Float32Array): void {
  const peak = block.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1e-6);
  meter.value = Math.max(20 * Math.log10(peak), meter.value - 1);
}

export function showMistake(mistake: string | undefined): void {
  fill("children-mistake", mistake ? "field-wrong" : null)
    .querySelector("[data-detail]")
    ?.append(mistake ?? "");
}
