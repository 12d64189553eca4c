// The import rules of docs/architecture.md. Imports come from the compiler, because a bundler drops those of types.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { buildSync } from "esbuild";
import { API } from "typescript/sync";
import { expect, test } from "vitest";
import { projectPath } from "./helpers.js";
import { ENTRIES } from "./package/tools.js";

/** A part may import its own layer and those after it. */
const LAYERS = [
  ["bench", "web"],
  ["src/cli"],
  ["src/reports", "src/sweep"],
  ["src/bench"],
  ["src/games", "src/maps"],
  ["src/dice", "src/movingai", "src/node"],
  ["src/index.ts"],
  ["src/noise", "src/routes", "src/schedule", "src/neighbours", "src/flocks", "src/sight"],
  ["src/engine"],
  ["src/random", "src/geometry"],
  ["src/support"],
  ["assembly"],
];
const PUBLIC = ENTRIES.map(({ source }) => source);

const inside = (file: string, ...folders: string[]) => folders.some((folder) => file === folder || file.startsWith(`${folder}/`));
const layerOf = (file: string) => LAYERS.findIndex((folders) => inside(file, ...folders));
const partOf = (file: string) => file.match(/^src\/games\/[^/]+|^src\/[^/]+|^[^/]+/)[0];

const files = ["assembly", "src", "bench", "web"]
  .flatMap((folder) => readdirSync(projectPath(folder), { recursive: true }).map((file) => `${folder}/${file.replaceAll("\\", "/")}`))
  .filter((file) => file.endsWith(".ts") && !/\/(dist|node_modules)\//.test(file));

/** A file of the project, or else the specifier as it was written. */
function resolve(from: string, specifier: string) {
  if (!specifier.startsWith(".")) return ENTRIES.find(({ name }) => name === specifier)?.source ?? specifier;
  const path = posix.join(posix.dirname(from), specifier);
  return [path.replace(/\.js$/, ".ts"), `${path}.ts`, `${path}/index.ts`].find((file) => files.includes(file)) ?? path;
}

function readImports() {
  const compiler = new API();
  try {
    return files.flatMap((from) => {
      const { sourceFile } = compiler.createSourceFile(projectPath(from), readFileSync(projectPath(from), "utf8"));
      return sourceFile.imports.map(({ text }) => ({ from, specifier: text, to: resolve(from, text) }));
    });
  } finally {
    compiler.close();
  }
}

const imports = readImports();
const internal = imports.filter(({ to }) => files.includes(to));
const crossing = internal.filter(({ from, to }) => partOf(from) !== partOf(to));
const expectNone = (offenders) => expect(offenders.map(({ from, to }) => `${from} → ${to}`)).toEqual([]);

/** Every file that ends up in a browser's bundle of these, those of libraries too. A Node module fails the build. */
function bundled(entryPoints: string[]) {
  const options = { absWorkingDir: projectPath(), outdir: "unwritten", write: false, logLevel: "silent" } as const;
  return Object.keys(
    buildSync({ ...options, entryPoints, bundle: true, format: "esm", platform: "browser", metafile: true }).metafile.inputs,
  );
}

test("every file has a layer, and every import of a script is understood", () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expectNone(imports.filter(({ specifier, to }) => /^\..*\.js$/.test(specifier) && !files.includes(to)));
  expect(internal).toContainEqual(expect.objectContaining({ from: "src/index.ts", to: "src/support/map.ts" }));
});

test("imports run one way", () => {
  expectNone(internal.filter(({ from, to }) => layerOf(to) < layerOf(from)));
});

test("games do not import each other", () => {
  expectNone(crossing.filter(({ from, to }) => inside(from, "src/games") && inside(to, "src/games")));
});

test("what stands on the library reaches it through its entry, apart from helpers and the sea's own kernel", () => {
  const isAbove = (file: string) => inside(file, "src") && layerOf(file) < layerOf("src/index.ts");
  const pastEntry = crossing.filter(({ from, to }) => isAbove(from) && layerOf(to) > layerOf("src/index.ts"));
  const allowed = ({ from, to }) =>
    inside(to, "src/support", "src/geometry", "src/random") || (inside(from, "src/games/sea") && inside(to, "src/engine"));
  expectNone(pastEntry.filter((edge) => !allowed(edge)));
});

test("the demo imports the package by name, as a user does", () => {
  expectNone(crossing.filter(({ from, specifier }) => inside(from, "web") && specifier.startsWith(".")));
});

test("kernels import only kernels", () => {
  expectNone(imports.filter(({ from, to }) => inside(from, "assembly") && !inside(to, "assembly")));
});

/** Each import counts between the two files or folders at which its paths part, so a folder stands for all that is in it. */
function cyclesOf(edges: { from: string; to: string }[]) {
  const onward = new Map<string, Set<string>>();
  for (const { from, to } of edges) {
    const depth = 1 + from.split("/").findIndex((name, at) => name !== to.split("/")[at]);
    const [source, target] = [from, to].map((path) => path.split("/", depth).join("/"));
    onward.set(source, (onward.get(source) ?? new Set()).add(target));
  }
  const cycles = [];
  const finished = new Set();
  const visit = (place: string, trail: string[]) => {
    if (trail.includes(place)) cycles.push([...trail.slice(trail.indexOf(place)), place].join(" → "));
    else if (!finished.has(place)) {
      for (const next of onward.get(place) ?? []) visit(next, [...trail, place]);
      finished.add(place);
    }
  };
  for (const place of onward.keys()) visit(place, []);
  return cycles;
}

test("there are no cycles between files or between folders, not even of types", () => {
  expect(cyclesOf(internal)).toEqual([]);
  const mutual = [
    { from: "a/left/one.ts", to: "a/right/two.ts" },
    { from: "a/right/three.ts", to: "a/left/four.ts" },
  ];
  expect(cyclesOf(mutual)).toEqual(["a/left → a/right → a/left"]);
});

test("nothing that a browser loads imports a Node module or the command line", () => {
  const nodeOnly = ["src/cli", "src/reports", "src/sweep", "src/bench", "src/node", "src/maps/node", "bench", "web/vite.config.ts"];
  expectNone(imports.filter(({ from, to }) => !inside(from, ...nodeOnly) && (isBuiltin(to) || inside(to, ...nodeOnly))));
  const forBrowsers = PUBLIC.filter((entry) => !inside(entry, ...nodeOnly));
  expect(bundled(forBrowsers).filter((file) => /node_modules\/(commander|cli-progress|workerpool|bullmq|ioredis)\//.test(file))).toEqual(
    [],
  );
});

test('"tilesim" pulls in no game, no other entry and no library but the loader and fflate', () => {
  const inputs = bundled(["src/index.ts"]);
  const foreign = inputs.filter(
    (file) => layerOf(file) < layerOf("src/index.ts") && !/node_modules\/(@assemblyscript\/loader|fflate)\//.test(file),
  );
  expect(inputs).toContain("src/routes/grid.ts");
  expect(foreign).toEqual([]);
});
