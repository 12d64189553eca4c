// Compiles the kernels and writes what the engine imports: the inlined WASM, its typed exports and the worker's source.
// It runs as plain JavaScript, because tsx takes three times as long to load the compiler as the compiler takes to run.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { deflateRawSync } from "node:zlib";
import type Binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import { buildSync } from "esbuild";

const FOLDER = "src/engine/generated";

/** Asking for declarations makes asc export its allocator too, which no kernel may use. */
const ALLOCATOR = ["__new", "__pin", "__unpin", "__collect", "__rtti_base"];

interface Survey {
  constants: Record<string, number>;
  /** The exports that come from assembly/sea. */
  seaNames: Set<string>;
  features: Binaryen.Features;
}

interface Compiled extends Survey {
  declarations: string;
  /** Every kernel, for dist/tilesim.wasm. The other two are its parts. */
  whole: Uint8Array;
  core: Uint8Array;
  sea: Uint8Array;
}

function exportsOf(binaryen: typeof Binaryen, module: Binaryen.Module): Binaryen.ExportInfo[] {
  return Array.from({ length: module.getNumExports() }, (_, index) => binaryen.getExportInfo(module.getExportByIndex(index)));
}

/** Moves the exported constants into the survey, where they cost a bundle less. HEAP_BASE stays, and marks the module as ours. */
function surveyExports(binaryen: typeof Binaryen, survey: Survey): Transform {
  const afterCompile = (module: Binaryen.Module): void => {
    survey.features = module.getFeatures();
    for (const name of ALLOCATOR) module.removeExport(name);
    for (const { kind, name, value } of exportsOf(binaryen, module)) {
      if (value.includes("assembly/sea/")) survey.seaNames.add(name);
      if (kind !== binaryen.ExternalGlobal || name === "HEAP_BASE") continue;
      const { init, mutable } = binaryen.getGlobalInfo(module.getGlobal(value));
      if (mutable) throw new Error(`${name} is exported, so it must be known at compile time`);
      survey.constants[name] = (binaryen.getExpressionInfo(init) as Binaryen.ConstInfo).value as number;
      module.removeExport(name);
    }
  };
  return { afterCompile } as unknown as Transform;
}

/** The part of a module that some exports reach. Its data stays where it was, so the parts can share a memory. */
function partOf(binaryen: typeof Binaryen, wasm: Uint8Array, { features }: Survey, keeps: (name: string) => boolean): Uint8Array {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(features);
  for (const { name } of exportsOf(binaryen, module)) if (!keeps(name)) module.removeExport(name);
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}

async function compileKernels(): Promise<Compiled> {
  // Binaryen is WASM itself, and V8 spends more on optimising it than one run wins back.
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
  const { default: asc } = await import("assemblyscript/asc");
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const survey: Survey = { constants: {}, seaNames: new Set(), features: binaryen.Features.MVP };
  const files = new Map<string, string | Uint8Array>();
  // `npm run generate -- --debug` keeps function names, for profiles.
  const flags = ["--config", "asconfig.json", "--outFile", "tilesim.wasm", "--bindings", "raw", ...process.argv.slice(2)];
  const { error } = await asc.main(flags, {
    stderr: process.stderr,
    transforms: [surveyExports(binaryen, survey)],
    writeFile: (name, contents) => void files.set(name, contents),
  });
  if (error) process.exit(1);
  const whole = files.get("tilesim.wasm") as Uint8Array;
  const core = partOf(binaryen, whole, survey, (name) => !survey.seaNames.has(name));
  const sea = partOf(binaryen, whole, survey, (name) => survey.seaNames.has(name));
  return { ...survey, declarations: files.get("tilesim.d.ts") as string, whole, core, sea };
}

/** Raw exports take and give plain numbers, whatever the bindings would have lifted them to. */
function describeExports({ declarations, seaNames }: Compiled): string {
  const raw = (type: string): string => (type === "void" || type === "bigint" ? type : "number");
  const core = ["  readonly HEAP_BASE: { value: number };\n"];
  const sea: string[] = [];
  for (const [, name, parameters, result] of declarations.matchAll(/export function (\w+)\((.*)\): (.+);/g)) {
    const typed = [...parameters.matchAll(/(\w+)\??: ([^,]+)/g)].map(([, parameter, type]) => `${parameter}: ${raw(type)}`);
    (seaNames.has(name) ? sea : core).push(`  ${name}(${typed.join(", ")}): ${raw(result)};\n`);
  }
  return `export interface Kernels {\n${core.join("")}}\nexport interface SeaKernels {\n${sea.join("")}}\n`;
}

function declare(constants: Record<string, unknown>): string {
  const lines = Object.entries(constants).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  return lines.join("");
}

/** Base64 hides WASM's patterns from a web server's gzip, so it is compressed first. */
function inline(wasm: Uint8Array): string {
  return declare({ DEFLATED_WASM: deflateRawSync(wasm, { level: 9 }).toString("base64") });
}

function bundleWorker(): string {
  const { outputFiles } = buildSync({ entryPoints: ["src/engine/worker.ts"], bundle: true, minify: true, format: "iife", write: false });
  return outputFiles[0].text;
}

/** Changes whenever the compiler's output could. */
function fingerprint(): string {
  const sources = readdirSync("assembly", { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
  const hash = createHash("sha256").update(process.argv.slice(2).join(" "));
  const tools = ["asconfig.json", "node_modules/assemblyscript/package.json", "scripts/generate.ts"];
  for (const path of [...tools, ...sources.sort().map((path) => `assembly/${path}`)]) {
    hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}

const stamp = `${FOLDER}/fingerprint.txt`;
const current = fingerprint();
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== current) {
  const compiled = await compileKernels();
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/tilesim.wasm`, compiled.whole);
  writeFileSync(`${FOLDER}/kernels.ts`, describeExports(compiled) + declare(compiled.constants));
  writeFileSync(`${FOLDER}/inlined.ts`, inline(compiled.core));
  writeFileSync(`${FOLDER}/inlined-sea.ts`, inline(compiled.sea));
  writeFileSync(stamp, current);
}
writeFileSync(`${FOLDER}/worker-source.ts`, declare({ WORKER_SOURCE: bundleWorker() }));
