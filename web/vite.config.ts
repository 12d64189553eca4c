import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vite";

const root = import.meta.dirname;
const pages = [".", ...readdirSync(root).filter((folder) => folder !== "dist")].map((folder) => join(root, folder, "index.html"));

/** Threads need these. Without them the pages still work, on one thread. */
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export default defineConfig({
  // Relative links let the built site live under any path.
  base: "./",
  appType: "mpa",
  server: { headers },
  preview: { headers },
  build: { rolldownOptions: { input: pages.filter(existsSync) } },
});
