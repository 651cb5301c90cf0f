/** A row for each child: her name and age, and what the host knows of her. */

import type { Child, Row } from "../game/page.ts";
import { RECORDED } from "../sound/format.ts";
import { element } from "./view.ts";

const MOST = 4;
const DRAFT = `voice-game rows ${location.pathname}`;
const PICTURES: Record<string, string> = Object.fromEntries(
  "cat🐈 turtle🐢 penguin🐧 hippo🦛 pig🐖 monkey🐒 rabbit🐇 tiger🐅 duck🦆 elephant🐘 giraffe🦒 zebra🦓 horse🐎 kangaroo🦘 panda🐼 chicken🐔"
    .split(" ")
    .map((pair) => [pair.slice(0, -2), pair.slice(-2)]),
);

export const list = element("children", HTMLElement);
const add = element("add-child", HTMLButtonElement);

const items = () => [...list.querySelectorAll("li")];
const part = (item: Element, name: string) =>
  item.querySelector(`[data-${name}]`) as HTMLInputElement;

function addRow(): HTMLElement {
  list.append(element("child-item", HTMLTemplateElement).content.cloneNode(true));
  add.hidden = items().length >= MOST;
  return list.lastElementChild as HTMLElement;
}

/** Until the game can store the rows, the tab keeps them, so that a reload loses none. */
export function start(): void {
  const draft: Row[] = JSON.parse(sessionStorage.getItem(DRAFT) ?? "[]");
  for (let at = 0; at < Math.max(2, draft.length); at++) {
    const item = addRow();
    for (const field of ["name", "age"] as const)
      part(item, field).value = draft[at]?.[field] ?? "";
  }
  list.addEventListener("input", claimAge);
  list.addEventListener("input", keepDraft);
  add.addEventListener("click", () => part(addRow(), "name").focus());
}

/** A typed age belongs to the name beside it, even if the game has not yet seen that name. */
function claimAge({ target }: Event): void {
  const item = (target as Element).closest("[data-age]")?.closest("li");
  const name = item && part(item, "name").value.trim();
  if (item && name) item.dataset.was = name;
}

const keepDraft = () => sessionStorage.setItem(DRAFT, JSON.stringify(typed()));

export function dropDraft(): void {
  list.removeEventListener("input", keepDraft);
  sessionStorage.removeItem(DRAFT);
}

export function showNaming(name: string, state: "listening" | "unheard" | null): void {
  for (const item of items()) {
    for (const note of item.querySelectorAll<HTMLElement>("[data-naming]")) {
      note.hidden = item.dataset.was !== name || note.dataset.naming !== state;
    }
  }
}

export function typed(): Row[] {
  return items().map((item) => ({
    name: part(item, "name").value,
    age: part(item, "age").value,
    was: item.dataset.was ?? "",
  }));
}

/** Calls back with the name in the row whose button was pressed. */
export function onButton(
  button: "forget" | "warm-up" | "hear" | "say",
  pressed: (name: string) => void,
): void {
  list.addEventListener("click", ({ target }) => {
    const item = (target as Element).closest(`[data-${button}]`)?.closest("li");
    if (item?.dataset.was) pressed(item.dataset.was);
  });
}

/** While a parent types, the names stay as they are, and the empty rows where they are. */
export function show(children: Child[], typing: boolean): void {
  while (items().length < children.length) addRow();
  const waiting = [...children];
  for (const item of items()) {
    const [name, age] = [part(item, "name"), part(item, "age")];
    const child = typing && !name.value.trim() ? undefined : waiting.shift();
    if (!typing) name.value = child?.name ?? "";
    if (!typing || (child && age !== document.activeElement)) age.value = child?.age ?? "";
    // A name that has been rubbed out still owns the age beside it.
    if (child || !typing) item.dataset.was = child?.name ?? "";
    part(item, "known").hidden = !child;
    part(item, "called").textContent = child?.called ?? "";
    part(item, "say").hidden = !RECORDED;
    part(item, "by-colour").hidden = !RECORDED || !child?.byColour;
    const animals = part(item, "animals");
    animals.textContent = child?.animals.map((one) => PICTURES[one] ?? one).join(" ") ?? "";
    animals.ariaLabel = `Has met: ${child?.animals.join(", ")}`;
    animals.hidden = !child?.animals.length;
    part(item, "words").textContent = child?.words.join(", ") ?? "";
    part(item, "learnt").hidden = !child?.words.length;
  }
}
