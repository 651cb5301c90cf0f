/** Content security policies. Nothing may be loaded from, or sent to, any other address. */

export const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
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
