/** The desktop's files, as text in a database. Updates never touch it. */

import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";

/** `voice_game/storage/keeper.py` decides what to do about a failure. */
type Outcome = { files: Record<string, string> } | { failure: string };

export class Saves {
  #store: UseStore;

  constructor(private readonly name: string) {
    this.#store = createStore(name, "files");
  }

  read(): Promise<Outcome> {
    return this.#attempt(async () =>
      Object.fromEntries(await entries<string, string>(this.#store)),
    );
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
