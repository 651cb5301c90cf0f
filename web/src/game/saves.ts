/** The desktop's files, as text in a database. Updates never touch it. */

import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";

export class Saves {
  #store: UseStore;

  constructor(private readonly name: string) {
    this.#store = createStore(name, "files");
  }

  async read(): Promise<Record<string, string>> {
    return Object.fromEntries(await entries<string, string>(this.#store).catch(() => []));
  }

  /** Null deletes a file. One transaction, so a page that is killed leaves all or nothing. */
  async write(files: Record<string, string | null>): Promise<boolean> {
    try {
      await this.#store("readwrite", (store) => {
        for (const [name, text] of Object.entries(files)) {
          if (text === null) store.delete(name);
          else store.put(text, name);
        }
        return promisifyRequest(store.transaction);
      });
      return true;
    } catch {
      // Clearing the site's data closes the connection for good.
      this.#store = createStore(this.name, "files");
      return false;
    }
  }
}
