/**
 * Serves the stored site. A new version downloads beside the old one, and then waits until every
 * page of the app has been closed, so it never arrives in the middle of a game.
 */

import { download, keyOf, LIST, missing, ownName, type SiteFile, WHOLE } from "./files.ts";

declare const self: ServiceWorkerGlobalScope;
declare const FILES: SiteFile[];
declare const WORKER_POLICY: string;

const site = new URL("./", self.location.href);
const whole = new URL(WHOLE, site).href;
/** Held by whichever version is adding files or deleting them. */
const CHANGING = `${ownName(site)} files`;
const stored = (key: string) => caches.match(key, { cacheName: ownName(site) });

/** For when the browser has cleared the page itself, and there is no signal. */
const CLEARED = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Voice game</title>
<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width, initial-scale=1">
<style>:root { color-scheme: light dark; font: 1rem/1.45 system-ui; padding: 1rem;
background: light-dark(#fbf6ec, #161d20); color: light-dark(#22302f, #edf0ea) }
h1 { font-size: 1.4rem } a { color: inherit; display: inline-block; padding: 0.75rem 0 }</style><main><h1>The game is not on this phone</h1>
<p>Its download stopped, or its storage was cleared.
It will download again when you have Wi-Fi.<p><a href="">Try again</a>`;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("message", (event) =>
  event.waitUntil(event.data === "take over" ? self.skipWaiting() : self.clients.claim()),
);
self.addEventListener("fetch", (event) => {
  if (event.request.cache !== "no-store" || event.request.mode === "navigate") {
    event.respondWith(respond(event.request));
  }
});

async function install() {
  // With no whole version there is no game to disturb. The page downloads, and shows progress.
  if (!(await stored(whole))) return self.skipWaiting();
  await navigator.locks.request(CHANGING, async () => download(await missing(FILES, site), site));
}

/** A still newer version may be on its way. Its files are left, and it tidies up in its turn. */
function dropOtherVersions() {
  return navigator.locks.request(CHANGING, { ifAvailable: true }, async (lock) => {
    if (!lock || self.registration.installing || self.registration.waiting) return;
    const cache = await caches.open(ownName(site));
    const wanted = new Set([whole, ...FILES.map((file) => keyOf(file, site))]);
    for (const request of await cache.keys()) {
      if (!wanted.has(request.url)) await cache.delete(request);
    }
  });
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (url.origin !== site.origin) return Response.error();
  const path = url.pathname.slice(site.pathname.length) || "index.html";
  if (path === LIST) return new Response(JSON.stringify(FILES));
  const pieces = FILES.filter((file) => (file.of ?? file.path) === path);
  const response = await joined(pieces);
  // The rest of a page's address is for the page, and is no business of the host's.
  const onward = request.mode === "navigate" ? url.origin + url.pathname : request;
  if (!response) return fetch(onward).catch(() => unreachable(request, pieces.length > 0));
  if (request.destination !== "worker") return response;
  const headers = new Headers(response.headers);
  headers.set("Content-Security-Policy", WORKER_POLICY);
  return new Response(response.body, { headers });
}

async function joined(pieces: SiteFile[]): Promise<Response | undefined> {
  const found = await Promise.all(pieces.map((piece) => stored(keyOf(piece, site))));
  const responses = found.filter((response) => response !== undefined);
  if (responses.length < pieces.length) return undefined;
  if (responses.length <= 1) return responses[0];
  const blobs = await Promise.all(responses.map((response) => response.blob()));
  return new Response(new Blob(blobs), { headers: responses[0]?.headers });
}

async function unreachable(request: Request, ours: boolean): Promise<Response> {
  if (request.mode !== "navigate") return Response.error();
  if (!ours) return Response.redirect(site);
  return new Response(CLEARED, { headers: { "Content-Type": "text/html", Refresh: "10" } });
}
