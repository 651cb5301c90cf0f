/** The parts of the page that a parent fills in, and what it shows of the family. */

import type { Overview } from "../game/page.ts";
import { agreeing, CHOICES, type Query } from "./choices.ts";
import { element } from "./view.ts";

export const form = element("trip", HTMLFormElement);
export const names = element("names", HTMLInputElement);
export const ages = element("ages", HTMLInputElement);

const group = (name: string) => form.elements.namedItem(name) as RadioNodeList;

export function chosen(): Query {
  return Object.fromEntries(CHOICES.map((name) => [name, group(name).value]));
}

/** A value that the page has no button for is left to the address. */
export function start(address: Query): void {
  const show = (query: Query) => {
    for (const name of CHOICES) group(name).value = query[name]?.toLowerCase() ?? "";
  };
  show(address);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    show(agreeing(chosen(), (target as HTMLInputElement).name));
  });
}

export function showFamily(family: Overview): void {
  if (document.activeElement !== names) names.value = family.names;
  if (document.activeElement !== ages) ages.value = family.ages;
  list("saved", family.saved);
  list("postcards", family.postcards);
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
