/** The desktop's files, as text in a database. Updates never touch it. */

import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";

/** `voice_game/storage/keeper.py` decides what to do about a failure. */
type Outcome = { files: Record<string, string> } | { failure: string };

export class Saves {
  #store: UseStore;
  #reading = false;

  constructor(private readonly name: string) {
    this.#store = createStore(name, "files");
  }

  async read(): Promise<Outcome> {
    // The keeper has given up on the last reading, so its connection may never open.
    if (this.#reading) this.#store = createStore(this.name, "files");
    this.#reading = true;
    const outcome = await this.#attempt(async () =>
      Object.fromEntries(await entries<string, string>(this.#store)),
    );
    this.#reading = false;
    return outcome;
  }

  /** Null deletes a file. One transaction, so a page that is killed leaves all or nothing. */
  write(files: Record<string, string | null>): Promise<Outcome> {
    return this.#attempt(async () => {
      await this.#store("readwrite", (store) => {
        for (const [name, text] of Object.entries(files)) {
          if (text === null) store.delete(name);
          else store.put(text, name);
        }
        return promisifyRequest(store.transaction);
      });
      return {};
    });
  }

  async #attempt(job: () => Promise<Record<string, string>>): Promise<Outcome> {
    try {
      return { files: await job() };
    } catch (error) {
      // A connection that failed to open, or whose data was cleared, never works again.
      this.#store = createStore(this.name, "files");
      return { failure: (error as Error | null)?.name ?? "" };
    }
  }
}
