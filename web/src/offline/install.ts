/** Makes sure that every file is stored, and that this is the only tab. */

import { Problem } from "../problem.ts";
import { download, LIST, missing, ownName, type SiteFile, STALLED_MS, WHOLE } from "./files.ts";

/** A reloaded page may start a moment before the old one has let go. */
const OTHER_TAB_MS = 1000;
const RETRY_MS = 5000;
const PASSING = ["download-broken", "download-altered", "storage-cleared"];

export interface Watcher {
  progress(done: number, total: number): void;
  /** It will be tried again soon in any case. */
  stopped(problem: Problem, retryNow: () => void): void;
}

const next = (target: EventTarget, event: string) =>
  new Promise((done) => target.addEventListener(event, done, { once: true }));

/** Resolves once this tab is in front and no other has the game. Calls `waiting` if one does. */
export async function onlyTab(site: URL, waiting: () => void): Promise<void> {
  if (document.hidden) await next(document, "visibilitychange");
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

/** Keeps trying for as long as the trouble is of a kind that passes. */
export async function install(site: URL, watcher: Watcher): Promise<void> {
  let cleared = false;
  for (;;) {
    try {
      await underServiceWorker(site);
      const files: SiteFile[] = await (await fetch(new URL(LIST, site))).json();
      // A second tab waits here, and then finds that nothing is missing.
      return await navigator.locks.request(`${ownName(site)} download`, async () => {
        const wanted = await missing(files, site);
        if (wanted.length === 0) return;
        cleared ||= await (await caches.open(ownName(site))).delete(new URL(WHOLE, site));
        const bytes = (some: SiteFile[]) => some.reduce((sum, file) => sum + file.size, 0);
        let done = bytes(files) - bytes(wanted);
        await download(wanted, site, (more) => {
          done += more;
          watcher.progress(done, bytes(files));
        });
      });
    } catch (problem) {
      if (!(problem instanceof Problem && PASSING.includes(problem.name))) throw problem;
      const lost = cleared && problem.name === "download-broken";
      void preferTheLatest(site);
      await new Promise<unknown>((retry) => {
        watcher.stopped(lost ? new Problem("storage-cleared") : problem, () => retry(null));
        void next(window, "online").then(retry);
        setTimeout(retry, RETRY_MS);
      });
    }
  }
}

/** The host may no longer have this version's files, and a version with gaps is no loss. */
async function preferTheLatest(site: URL): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration(site);
  registration?.waiting?.postMessage("take over");
  await registration?.update().catch(() => {});
}

async function underServiceWorker(site: URL): Promise<void> {
  const workers = navigator.serviceWorker;
  if (!workers.controller) {
    const claimed = next(workers, "controllerchange");
    const stalled = new Promise((_, reject) => {
      setTimeout(reject, STALLED_MS, new Problem("download-broken"));
    });
    await Promise.race([registered(site).then(() => claimed), stalled]);
  }
  // Only a version that is not whole is replaced under an open page.
  workers.oncontrollerchange = () => location.reload();
}

async function registered(site: URL): Promise<void> {
  const workers = navigator.serviceWorker;
  // A forced reload, too, leaves a page outside a service worker that is already there.
  const known = await workers.getRegistration(site).catch(() => undefined);
  if (known?.scope !== site.href || !known.active) {
    const script = new URL("service-worker.js", site);
    // A browser gives the same error for a sign-in page as for storage that is switched off.
    const signal = AbortSignal.timeout(STALLED_MS);
    const response = await fetch(script, { cache: "no-store", signal }).catch(() => undefined);
    if (!response?.ok) throw new Problem("download-broken");
    if (response.headers.get("Content-Type")?.includes("html")) {
      throw new Problem("download-altered");
    }
    await workers.register(script).catch((error: Error) => {
      throw new Problem(error instanceof TypeError ? "download-broken" : "storage-blocked");
    });
  }
  (await workers.ready).active?.postMessage("claim");
}
