/** Stores the site's files. The page does so at first, and the service worker for an update. */

import { Problem } from "../problem.ts";

export interface SiteFile {
  path: string;
  size: number;
  sha256: string;
  /** The file that it is a piece of. Pieces are listed in order. */
  of?: string;
}

/** The service worker answers this address with its list of files. */
export const LIST = "files.json";
/** Stored last, as the sign that there is a whole version to play. */
export const WHOLE = "whole";
export const STALLED_MS = 30_000;

/** Other sites may share the host, so everything that is kept is named after the folder. */
export const ownName = (site: URL) => `voice-game ${site.pathname}`;

/** The hash is part of the key, so two versions lie side by side and share what is unchanged. */
export const keyOf = (file: SiteFile, site: URL) =>
  new URL(`${file.path}?${file.sha256}`, site).href;

export async function missing(files: SiteFile[], site: URL): Promise<SiteFile[]> {
  const cache = await caches.open(ownName(site));
  const stored = new Set((await cache.keys()).map((request) => request.url));
  return files.filter((file) => !stored.has(keyOf(file, site)));
}

export async function download(
  files: SiteFile[],
  site: URL,
  arrived: (bytes: number) => void = () => {},
): Promise<void> {
  const cache = await caches.open(ownName(site));
  const put = (key: string | URL, response: Response) =>
    cache.put(key, response).catch(() => Promise.reject(new Problem("storage-full")));
  for (const file of files) {
    const response = await verified(file, site, arrived).catch((error: unknown) =>
      Promise.reject(error instanceof Problem ? error : new Problem("download-broken")),
    );
    await put(keyOf(file, site), response);
  }
  if (files.length > 0) await put(new URL(WHOLE, site), new Response());
}

async function verified(file: SiteFile, site: URL, arrived: (bytes: number) => void) {
  const stalled = new AbortController();
  const patience = () => setTimeout(() => stalled.abort(), STALLED_MS);
  let timer = patience();
  // `no-store` also tells the service worker to let the request through.
  const response = await fetch(keyOf(file, site), { cache: "no-store", signal: stalled.signal });
  if (!response.ok || !response.body) throw new Error(`${file.path} is not there`);
  // No file of ours is sent as a page, so this is a Wi-Fi sign-in or the like.
  if (response.headers.get("Content-Type")?.includes("html")) throw new Problem("download-altered");
  const reader = response.body.getReader();
  const bytes = new Uint8Array(file.size);
  let at = 0;
  for (let chunk = await reader.read(); chunk.value; chunk = await reader.read()) {
    if (at + chunk.value.length > file.size) throw new Problem("download-altered");
    bytes.set(chunk.value, at);
    at += chunk.value.length;
    arrived(chunk.value.length);
    clearTimeout(timer);
    timer = patience();
  }
  clearTimeout(timer);
  if (at < file.size) throw new Error(`${file.path} was cut short`);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (sha256 !== file.sha256) throw new Problem("download-altered");
  return new Response(bytes, { headers: { "Content-Type": typeOf(file, response) } });
}

/** Browsers insist on these types, and not every host knows them. */
function typeOf({ path, of = path }: SiteFile, response: Response): string {
  if (of.endsWith(".wasm")) return "application/wasm";
  if (of.endsWith(".mjs")) return "text/javascript";
  if (of.endsWith(".html")) return "text/html";
  return response.headers.get("Content-Type") ?? "application/octet-stream";
}
