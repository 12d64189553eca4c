// Compiles the kernels and writes what the engine imports: the inlined WASM, its typed exports and the worker's source.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Transform } from "assemblyscript/transform";
import { buildSync } from "esbuild";
import { splitStreams } from "../src/engine/streams.js";

const FOLDER = "src/engine/generated";

/** Asking for declarations makes asc export its allocator too, which no kernel may use. */
const withoutAllocator = {
  afterCompile(module: { removeExport(name: string): void }): void {
    for (const name of ["__new", "__pin", "__unpin", "__collect", "__rtti_base"]) module.removeExport(name);
  },
} as unknown as Transform;

async function compileKernels(): Promise<{ wasm: Uint8Array; declarations: string }> {
  const { default: asc } = await import("assemblyscript/asc");
  const files = new Map<string, string | Uint8Array>();
  // `npm run generate -- --debug` keeps function names, for profiles.
  const flags = ["--config", "asconfig.json", "--outFile", "tilesim.wasm", "--bindings", "raw", ...process.argv.slice(2)];
  const { error } = await asc.main(flags, {
    stderr: process.stderr,
    transforms: [withoutAllocator],
    writeFile: (name, contents) => void files.set(name, contents),
  });
  if (error) process.exit(1);
  return { wasm: files.get("tilesim.wasm") as Uint8Array, declarations: files.get("tilesim.d.ts") as string };
}

/** Raw exports take and give plain numbers, whatever the bindings would have lifted them to. */
function describeExports(declarations: string): string {
  const raw = (type: string): string => (type === "void" || type === "bigint" ? type : "number");
  const functions = [...declarations.matchAll(/export function (\w+)\((.*)\): (.+);/g)].map(([, name, parameters, result]) => {
    const typed = [...parameters.matchAll(/(\w+)\??: ([^,]+)/g)].map(([, parameter, type]) => `${parameter}: ${raw(type)}`);
    return `  ${name}(${typed.join(", ")}): ${raw(result)};`;
  });
  const constants = [...declarations.matchAll(/export const (\w+): \{/g)].map(([, name]) => `  readonly ${name}: { value: number };`);
  return `export interface Kernels {\n${[...functions, ...constants].join("\n")}\n}\n`;
}

function declare(constants: Record<string, unknown>): string {
  const lines = Object.entries(constants).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  return lines.join("");
}

/** Base64 hides WASM's patterns from a web server's gzip, so it is compressed first. Zopfli beats zlib by 5% at the same format. */
async function pack(wasm: Uint8Array): Promise<string> {
  const { zlibAsync } = await import("@gfx/zopfli");
  const { streams, starts } = splitStreams(wasm);
  const packed = Buffer.from(await zlibAsync(streams, { numiterations: 15 }));
  return declare({ PACKED_WASM: packed.toString("base64"), STREAM_STARTS: starts });
}

function bundleWorker(): string {
  const { outputFiles } = buildSync({ entryPoints: ["src/engine/worker.ts"], bundle: true, minify: true, format: "iife", write: false });
  return outputFiles[0].text;
}

/** Changes whenever the compiler's output could. */
function fingerprint(): string {
  const sources = readdirSync("assembly", { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
  const hash = createHash("sha256").update(process.argv.slice(2).join(" "));
  const tools = ["asconfig.json", "package.json", "scripts/generate.ts", "src/engine/streams.ts"];
  for (const path of [...tools, ...sources.sort().map((path) => `assembly/${path}`)]) {
    hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}

const stamp = `${FOLDER}/fingerprint.txt`;
const current = fingerprint();
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== current) {
  const { wasm, declarations } = await compileKernels();
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/tilesim.wasm`, wasm);
  writeFileSync(`${FOLDER}/kernels.ts`, describeExports(declarations));
  writeFileSync(`${FOLDER}/inlined.ts`, await pack(wasm));
  writeFileSync(stamp, current);
}
writeFileSync(`${FOLDER}/worker-source.ts`, declare({ WORKER_SOURCE: bundleWorker() }));
