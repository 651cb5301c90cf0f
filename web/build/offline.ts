/** Once the site is written, cuts it into pieces, and lists them inside the service worker. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build, type Plugin } from "vite";
import type { SiteFile } from "../src/offline/files.ts";
import { WORKER_POLICY } from "./policy.ts";

/** A cut download loses at most this much. */
const PIECE_BYTES = 4_000_000;
const PAGE = "index.html";

export function offline(): Plugin {
  return {
    name: "offline",
    async writeBundle({ dir = "dist" }) {
      await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        define: { FILES: JSON.stringify(list(dir)), WORKER_POLICY: JSON.stringify(WORKER_POLICY) },
        build: {
          outDir: dir,
          emptyOutDir: false,
          lib: {
            entry: "src/offline/service-worker.ts",
            formats: ["iife"],
            name: "offline",
            fileName: () => "service-worker.js",
          },
        },
      });
    },
  };
}

/** Smallest first, so that the page itself is stored early and can explain a broken download. */
function list(dir: string): SiteFile[] {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => ({ path: relative(dir, file).replaceAll(sep, "/"), bytes: readFileSync(file) }))
    .sort((a, b) => a.bytes.length - b.bytes.length || a.path.localeCompare(b.path))
    .flatMap(({ path, bytes }) => pieces(dir, path, bytes));
}

/** The page is stored from a copy too, since some hosts add scripts of their own to HTML. */
function pieces(dir: string, whole: string, bytes: Buffer): SiteFile[] {
  if (bytes.length <= PIECE_BYTES && whole !== PAGE) return [described(whole, bytes)];
  if (whole !== PAGE) rmSync(join(dir, whole));
  return Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, number) => {
    const path = `${whole}.${number}.bin`;
    const piece = bytes.subarray(number * PIECE_BYTES, (number + 1) * PIECE_BYTES);
    writeFileSync(join(dir, path), piece);
    return { ...described(path, piece), of: whole };
  });
}

function described(path: string, bytes: Buffer): SiteFile {
  return { path, size: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") };
}
