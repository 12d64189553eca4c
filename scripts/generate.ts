// Compiles the kernels and writes what the engine imports: the inlined WASM, its typed exports and the worker's source.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type Binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import { buildSync } from "esbuild";
import { splitStreams } from "../src/engine/streams.js";

const FOLDER = "src/engine/generated";

/** Asking for declarations makes asc export its allocator too, which no kernel may use. */
const ALLOCATOR = ["__new", "__pin", "__unpin", "__collect", "__rtti_base"];

/** Moves the exported constants into `constants`, where they cost a bundle less. HEAP_BASE stays, and marks the module as ours. */
function trimExports(binaryen: typeof Binaryen, constants: Record<string, number>): Transform {
  const afterCompile = (module: Binaryen.Module): void => {
    for (const name of ALLOCATOR) module.removeExport(name);
    const exports = Array.from({ length: module.getNumExports() }, (_, index) => binaryen.getExportInfo(module.getExportByIndex(index)));
    for (const { kind, name, value } of exports) {
      if (kind !== binaryen.ExternalGlobal || name === "HEAP_BASE") continue;
      const { init, mutable } = binaryen.getGlobalInfo(module.getGlobal(value));
      if (mutable) throw new Error(`${name} is exported, so it must be known at compile time`);
      constants[name] = (binaryen.getExpressionInfo(init) as Binaryen.ConstInfo).value as number;
      module.removeExport(name);
    }
  };
  return { afterCompile } as unknown as Transform;
}

async function compileKernels(): Promise<{ wasm: Uint8Array; declarations: string; constants: Record<string, number> }> {
  const { default: asc } = await import("assemblyscript/asc");
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const constants: Record<string, number> = {};
  const files = new Map<string, string | Uint8Array>();
  // `npm run generate -- --debug` keeps function names, for profiles.
  const flags = ["--config", "asconfig.json", "--outFile", "tilesim.wasm", "--bindings", "raw", ...process.argv.slice(2)];
  const { error } = await asc.main(flags, {
    stderr: process.stderr,
    transforms: [trimExports(binaryen, constants)],
    writeFile: (name, contents) => void files.set(name, contents),
  });
  if (error) process.exit(1);
  return { wasm: files.get("tilesim.wasm") as Uint8Array, declarations: files.get("tilesim.d.ts") as string, constants };
}

/** Raw exports take and give plain numbers, whatever the bindings would have lifted them to. */
function describeExports(declarations: string): string {
  const raw = (type: string): string => (type === "void" || type === "bigint" ? type : "number");
  const functions = [...declarations.matchAll(/export function (\w+)\((.*)\): (.+);/g)].map(([, name, parameters, result]) => {
    const typed = [...parameters.matchAll(/(\w+)\??: ([^,]+)/g)].map(([, parameter, type]) => `${parameter}: ${raw(type)}`);
    return `  ${name}(${typed.join(", ")}): ${raw(result)};`;
  });
  return `export interface Kernels {\n${functions.join("\n")}\n  readonly HEAP_BASE: { value: number };\n}\n`;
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
  return declare({ PACKED_WASM: packed.toString("base64"), WASM_BYTES: wasm.length, STREAM_STARTS: starts });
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
  const { wasm, declarations, constants } = await compileKernels();
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/tilesim.wasm`, wasm);
  writeFileSync(`${FOLDER}/kernels.ts`, describeExports(declarations) + declare(constants));
  writeFileSync(`${FOLDER}/inlined.ts`, await pack(wasm));
  writeFileSync(stamp, current);
}
writeFileSync(`${FOLDER}/worker-source.ts`, declare({ WORKER_SOURCE: bundleWorker() }));
