// Builds dist/. Libraries that a browser needs are bundled in, so that a page without a bundler can import any entry.
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, buildSync, type Metafile } from "esbuild";

const ENTRIES = {
  index: "src/index.ts",
  dice: "src/dice/index.ts",
  movingai: "src/movingai/index.ts",
  sea: "src/games/sea/index.ts",
  cards: "src/games/cards/index.ts",
  towers: "src/games/towers/index.ts",
  worker: "src/engine/worker.ts",
  cli: "src/cli/main.ts",
  "sweep-worker": "src/cli/sweep/pool-worker.ts",
};
const INLINED = "src/engine/generated/inlined.ts";
const COMMAND_LINE_ONLY = ["node:*", "bullmq", "cli-progress", "commander", "fast-png", "ioredis", "workerpool"];

function bundledLicences({ inputs }: Metafile): string {
  const folders = new Set(Object.keys(inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as { name: string; license: string };
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  return notices.join("\n\n");
}

/** Gzip packs code and base64 badly when they share a block, or when the base64 parts code from the code that it repeats. */
function moveWasmLast({ outputs }: Metafile): void {
  const [chunk] = Object.entries(outputs).filter(([, { inputs }]) => INLINED in inputs)[0];
  const code = readFileSync(chunk, "utf8");
  const declaration = code.match(/^var PACKED_WASM = .*\n/m)?.[0];
  if (!declaration) throw new Error(`${chunk} does not declare PACKED_WASM on a line of its own`);
  writeFileSync(chunk, code.replace(declaration, "") + declaration);
}

const SHARED: BuildOptions = { bundle: true, format: "esm", target: "es2022", platform: "neutral", mainFields: ["module", "main"] };

rmSync("dist", { recursive: true, force: true });
const { metafile } = buildSync({
  ...SHARED,
  entryPoints: ENTRIES,
  outdir: "dist",
  chunkNames: "chunks/[hash]",
  splitting: true,
  external: COMMAND_LINE_ONLY,
  metafile: true,
});
moveWasmLast(metafile);
// The "tilesim" entry alone in one file, as a user's bundler would make it. This is what the size budget weighs.
buildSync({
  ...SHARED,
  entryPoints: ["dist/index.js"],
  outfile: "dist/tilesim.min.js",
  minify: true,
  logOverride: { "ignored-bare-import": "silent" },
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", bundledLicences(metafile));
copyFileSync("src/engine/generated/tilesim.wasm", "dist/tilesim.wasm");
chmodSync("dist/cli.js", 0o755);
