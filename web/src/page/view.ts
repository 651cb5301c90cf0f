/** The page before Play. Its words are in `index.html`, and anything else goes in as text. */

import type { CheckState } from "../game/page.ts";
import type { Problem } from "../problem.ts";

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

export const play = element("play", HTMLButtonElement);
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
  if (document.body.dataset.stage !== stage) fill("stage", `stage-${stage}`);
  document.body.dataset.stage = stage;
  play.disabled =
    check.disabled =
    element("choices", HTMLFieldSetElement).disabled =
      stage !== "ready";
}

export function showProgress(done: number, total: number): void {
  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  showStage("downloading");
  progress.value = done / total;
  element("amount", HTMLElement).textContent = `${megabytes(done)} of ${megabytes(total)} MB`;
}

export function showProblem(what: Problem | null): void {
  fill("problem", what && `problem-${what.name}`);
  problem.querySelector("[data-detail]")?.append(what?.detail ?? "");
  problem.querySelector("button")?.addEventListener("click", () => location.reload());
  if (what) problem.scrollIntoView({ block: "nearest" });
}

/** Apart from other problems, because it lasts until saving works, whatever is tapped. */
export function showSaving(trouble: string): void {
  fill("saving", trouble ? `saving-${trouble === "full" ? "full" : "failing"}` : null);
}

export function showCheck(state: CheckState | "speaking" | null): void {
  fill("verdict", state && `check-${state}`).dataset.state = state ?? "";
  meter.hidden = state !== "listening" && state !== "speaking";
  check.textContent = (meter.hidden ? check.dataset.idle : check.dataset.busy) ?? "";
}

/** A check that was cut short has no verdict to leave behind. */
export function endCheck(): void {
  if (!meter.hidden) showCheck(null);
}

export function showLevel(block: Float32Array): void {
  const peak = block.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1e-6);
  meter.value = Math.max(20 * Math.log10(peak), meter.value - 1);
}

export function showMistake(field: "names" | "ages", mistake: string | undefined): void {
  element(field, HTMLInputElement).ariaInvalid = String(Boolean(mistake));
  fill(`${field}-mistake`, mistake ? "field-wrong" : null)
    .querySelector("[data-detail]")
    ?.append(mistake ?? "");
}
