import { existsSync } from "node:fs";
import { defineConfig } from "vite";
import { offline } from "./build/offline.ts";
import { PAGE_POLICY, WATCHDOG } from "./build/policy.ts";
import { runtimes } from "./build/runtimes.ts";
import { voskLoader } from "./build/vosk.ts";

export default defineConfig(({ mode }) => ({
  base: "./",
  appType: "mpa",
  define: { "import.meta.env.RECORDED": existsSync("gathered/voice") },
  plugins: [
    runtimes(),
    mode !== "bench" && offline(),
    {
      name: "content-security-policy",
      transformIndexHtml: (html) =>
        html
          .replace("%POLICY%", PAGE_POLICY)
          .replace("</title>", () => `</title><script>${WATCHDOG}</script>`),
    },
  ],
  worker: { format: "es", plugins: () => [voskLoader()] },
  build: {
    target: "es2022",
    // An inlined file would need `data:` in the policy.
    assetsInlineLimit: 0,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { pluginTimings: false },
      input: mode === "bench" ? ["index.html", "bench/index.html"] : "index.html",
    },
  },
}));
