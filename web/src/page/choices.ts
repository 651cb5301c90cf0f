/** What a parent chose on the page, laid over what the address asks for. */

export type Query = Record<string, string>;

/** Each of these may be left to the children, who are then asked. */
export const CHOICES = ["game", "rules", "minutes"] as const;
/** The only game that can be played as a chase. */
const CHASED = "pigeon";

export function requested(address: Query, chosen: Query): Query {
  // Ages are personal, and an address is sent to the web host.
  const { ages: _, ...query } = address;
  for (const [name, value] of Object.entries(chosen)) {
    if (value.trim()) query[name] = value;
    else delete query[name];
  }
  return query;
}

/** The latest tap wins when a game and a way to play do not go together. */
export function agreeing(chosen: Query, changed: string): Query {
  if (chosen.rules !== "chase" || chosen.game === CHASED) return chosen;
  return changed === "rules" ? { ...chosen, game: CHASED } : { ...chosen, rules: "" };
}
