/** What a parent chose on the page, laid over what the address asks for. */

export type Query = Record<string, string>;

/** Each of these may be left to the children, who are then asked. */
export const CHOICES = ["game", "rules", "minutes"] as const;
/** Before a number of minutes, it asks for a whole trip. */
export const TRIP = "trip ";
/** The games that can be played in each way. */
const GAMES: Record<string, string[]> = {
  chase: ["pigeon"],
  quick: ["", "airport", "pigeon"],
  team: ["", "airport", "pigeon"],
};

export function requested(address: Query, chosen: Query): Query {
  // A name is personal, and an address is sent to the web host.
  const { warm_up: _, ...query } = address;
  if ("minutes" in chosen) delete query.trip;
  for (const [name, value] of Object.entries(chosen)) {
    delete query[name];
    if (name === "minutes" && value.startsWith(TRIP)) query.trip = value.slice(TRIP.length);
    else if (value.trim()) query[name] = value;
  }
  return query;
}

/** The latest tap wins when a game and a way to play do not go together. */
export function agreeing(chosen: Query, changed: string): Query {
  const games = GAMES[chosen.rules ?? ""];
  if (!games || games.includes(chosen.game ?? "")) return chosen;
  return changed === "rules" ? { ...chosen, game: games[0] ?? "" } : { ...chosen, rules: "" };
}
