/** The parts of the page that a parent fills in, and what it shows of the family. */

import type { Overview } from "../game/page.ts";
import { WHICH_MICROPHONE } from "../sound/format.ts";
import * as children from "./children.ts";
import { agreeing, CHOICES, type Query, TRIP } from "./choices.ts";
import { element } from "./view.ts";

export const form = element("trip", HTMLFormElement);

const KEPT = `voice-game choices ${location.pathname}`;
const group = (name: string) => form.elements.namedItem(name) as RadioNodeList;

export function chosen(): Query {
  return Object.fromEntries(CHOICES.map((name) => [name, group(name).value]));
}

/** The address wins over what was chosen last time. Nothing personal is kept here. */
export function start(address: Query): void {
  const show = (query: Query) => {
    for (const name of CHOICES) group(name).value = query[name]?.toLowerCase() ?? "";
  };
  const asked = address.trip ? { ...address, minutes: `${TRIP}${address.trip}` } : address;
  if (asked.minutes) offerMinutes(asked.minutes);
  const kept = Object.fromEntries(new URLSearchParams(localStorage.getItem(KEPT) ?? ""));
  show(agreeing({ ...kept, ...asked }, asked.rules ? "rules" : "game"));
  const microphones = element("microphones", HTMLFormElement);
  const which = microphones.elements.namedItem("microphone") as RadioNodeList;
  which.value = localStorage.getItem(WHICH_MICROPHONE) ?? "phone";
  microphones.addEventListener("change", () => localStorage.setItem(WHICH_MICROPHONE, which.value));
  form.addEventListener("submit", (event) => event.preventDefault());
  element("choices", HTMLElement).addEventListener("change", ({ target }) => {
    show(agreeing(chosen(), (target as HTMLInputElement).name));
    localStorage.setItem(KEPT, String(new URLSearchParams(chosen())));
  });
}

function offerMinutes(value: string): void {
  if ([...group("minutes")].some((input) => (input as HTMLInputElement).value === value)) return;
  const own = element("own-minutes", HTMLElement);
  Object.assign(own.querySelector("input") ?? {}, { value });
  own.querySelector("span")?.prepend(value.replace(TRIP, "").slice(0, 3));
  own.hidden = false;
}

export function showFamily(family: Overview, typing = false): void {
  children.show(family.children, typing);
  list("saved", family.saved);
  list("postcards", family.postcards);
  element("report", HTMLElement).hidden = !family.report;
  element("report-text", HTMLElement).textContent = family.report;
  element("report-file", HTMLAnchorElement).href =
    `data:text/plain,${encodeURIComponent(family.report)}`;
}

/** Each field goes in as text, where the list's template has a slot of that name. */
function list(id: string, items: Record<string, string>[]): void {
  const rows = items.map((item) => {
    const row = document.importNode(element(`${id}-item`, HTMLTemplateElement).content, true);
    for (const [field, text] of Object.entries(item)) {
      row.querySelector(`[data-${field}]`)?.append(text);
    }
    return row;
  });
  const place = element(id, HTMLElement);
  place.querySelector("ul")?.replaceChildren(...rows);
  place.hidden = rows.length === 0;
}
