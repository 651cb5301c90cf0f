/** Content security policies. Nothing may be loaded from, or sent to, any other address. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** The one script that is inside the page. */
export const WATCHDOG = readFileSync("src/offline/watchdog.js", "utf8");

export const PAGE_POLICY = [
  "default-src 'none'",
  `script-src 'self' 'sha256-${createHash("sha256").update(WATCHDOG).digest("base64")}'`,
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "media-src blob:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/**
 * A worker takes its policy from a header, which the service worker adds, so no host has to.
 * Vosk's loader builds its bindings with `new Function`.
 */
export const WORKER_POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-eval'; connect-src 'self'";
