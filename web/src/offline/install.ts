/** Makes sure that this is the only tab, and that every file is stored. */

import { Problem } from "../problem.ts";
import { download, LIST, missing, ownName, type SiteFile, WHOLE } from "./files.ts";

/** A reloaded page may start a moment before the old one has let go. */
const OTHER_TAB_MS = 1000;

/** Resolves once no other tab has the game, and calls `waiting` if one does. */
export function onlyTab(site: URL, waiting: () => void): Promise<void> {
  const timer = setTimeout(waiting, OTHER_TAB_MS);
  return new Promise((resolve, reject) => {
    const holdForGood = () => {
      clearTimeout(timer);
      resolve();
      return new Promise(() => {});
    };
    navigator.locks.request(ownName(site), holdForGood).catch(() => {
      clearTimeout(timer);
      reject(new Problem("storage-blocked"));
    });
  });
}

export async function install(site: URL, progress: (done: number, total: number) => void) {
  await underServiceWorker(site);
  const files: SiteFile[] = await (await fetch(new URL(LIST, site))).json();
  const wanted = await missing(files, site);
  if (wanted.length === 0) return;
  const cleared = await (await caches.open(ownName(site))).delete(new URL(WHOLE, site));
  const bytes = (some: SiteFile[]) => some.reduce((sum, file) => sum + file.size, 0);
  let done = bytes(files) - bytes(wanted);
  progress(done, bytes(files));
  await download(wanted, site, (more) => {
    done += more;
    progress(done, bytes(files));
  }).catch((problem: Problem) => {
    throw cleared && problem.name === "download-broken" ? new Problem("storage-cleared") : problem;
  });
}

async function underServiceWorker(site: URL): Promise<void> {
  const workers = navigator.serviceWorker;
  const changed = () => new Promise((done) => workers.addEventListener("controllerchange", done));
  if (!workers.controller) {
    // A forced reload, too, leaves a page outside a service worker that is already there.
    const known = await workers.getRegistration(site);
    if (known?.scope !== site.href) {
      await workers.register(new URL("service-worker.js", site)).catch((error: Error) => {
        throw new Problem(error instanceof TypeError ? "download-broken" : "storage-blocked");
      });
    }
    (await workers.ready).active?.postMessage("claim");
    await changed();
  }
  // Only a version that was never whole is replaced under an open page.
  void changed().then(() => location.reload());
}
