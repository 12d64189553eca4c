// Builds dist/. Libraries that a browser needs are bundled in, so that a page without a bundler can import any entry.
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type BuildOptions, buildSync, type Metafile } from "esbuild";
import { minifySync } from "vite";
import manifest from "../package.json" with { type: "json" };

/** Each export with declarations is built from the source that they describe. */
const EXPORTED = Object.values(manifest.exports).flatMap((target) => {
  if (typeof target === "string") return [];
  return { in: target.types.replace("./dist/types/", "src/").replace(/\.d\.ts$/, ".ts"), out: basename(target.default, ".js") };
});
const PROGRAMS = [
  { in: "src/cli/main.ts", out: "cli" },
  { in: "src/sweep/pool-worker.ts", out: "sweep-worker" },
  { in: "src/bench/worker.ts", out: "bench-worker" },
];
/** Left for the user's npm to install. Valibot is bundled like the devDependencies, and is a dependency only for its types. */
const NODE_ONLY = [
  "node:*",
  ...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter((name) => name !== "valibot"),
];

function bundledLicences({ inputs }: Metafile): string {
  const folders = new Set(Object.keys(inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as { name: string; license: string };
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  return notices.join("\n\n");
}

function withImports(files: string[], { outputs }: Metafile): Set<string> {
  const reached = new Set(files);
  for (const file of reached) for (const { path, external } of outputs[file].imports) if (!external) reached.add(path);
  return reached;
}

const SHARED: BuildOptions = { bundle: true, format: "esm", target: "es2022", platform: "neutral", mainFields: ["module", "main"] };

/** The "tilesim" entry alone in one file. This is what the size budget weighs. */
function minifiedEntry(): string {
  // `inject` puts the base64 first. Amid the code it costs 1.5 kB more, as gzip then has two blocks that mix the two alphabets.
  const inject = ["src/engine/generated/inlined.ts"];
  const { outputFiles } = buildSync({ ...SHARED, entryPoints: ["src/index.ts"], inject, minify: true, write: false });
  // Vite's minifier picks names that gzip better. Its `compress` would move the base64 back.
  return minifySync("tilesim.min.js", outputFiles[0].text, { module: true, compress: false }).code;
}

rmSync("dist", { recursive: true, force: true });
const { metafile } = buildSync({
  ...SHARED,
  entryPoints: [...EXPORTED, ...PROGRAMS],
  outdir: "dist",
  chunkNames: "chunks/[hash]",
  splitting: true,
  external: NODE_ONLY,
  // Its main file requires Node's streams.
  alias: { papaparse: "papaparse/papaparse.min.js" },
  metafile: true,
});
writeFileSync("dist/tilesim.min.js", minifiedEntry());
// The same files as CommonJS, for Jest and for a Node that cannot require an ES module.
buildSync({
  entryPoints: [
    ...withImports(
      EXPORTED.map(({ out }) => `dist/${out}.js`),
      metafile,
    ),
  ],
  outdir: "dist/cjs",
  format: "cjs",
  platform: "node",
  inject: ["scripts/commonjs-globals.ts"],
});
writeFileSync("dist/cjs/package.json", JSON.stringify({ type: "commonjs" }));
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", bundledLicences(metafile));
copyFileSync("src/engine/generated/tilesim.wasm", "dist/tilesim.wasm");
chmodSync("dist/cli.js", 0o755);
