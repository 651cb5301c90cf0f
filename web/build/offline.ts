/** Once the site is written, lists every file of it inside the service worker. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build, type Plugin } from "vite";
import type { SiteFile } from "../src/offline/files.ts";
import { WORKER_POLICY } from "./policy.ts";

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
    .map((entry) => {
      const path = join(entry.parentPath, entry.name);
      const bytes = readFileSync(path);
      const sha256 = createHash("sha256").update(bytes).digest("hex");
      return { path: relative(dir, path).replaceAll(sep, "/"), size: bytes.length, sha256 };
    })
    .sort((one, other) => one.size - other.size || one.path.localeCompare(other.path));
}
