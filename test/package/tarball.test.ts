// The headers, the policy and the files of the examples are read from docs/installing.md, so that what it says is what is tested.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer } from "vite";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { codeBlocks } from "../docs/pages.js";
import { projectPath } from "../helpers.js";
import { describeInBrowser, newPage, serve } from "../web/browser.js";
import { answerFrom, FIREFOX, WEBKIT } from "../web/other-browsers.js";
import { installInto, packTarball, testInstalled, tourInNode } from "./install.js";
import { ENTRIES, node, outsideFolder, tsc } from "./tools.js";

const blocks = codeBlocks("docs/installing.md");
const documented = (file: string) => blocks.find(({ info }) => info === `js ${file}`).code;
const headerLines = blocks.filter(({ info }) => info === "http").flatMap(({ code }) => code.trim().split("\n"));
const { "Content-Security-Policy": POLICY, ...ISOLATION } = Object.fromEntries(headerLines.map((line) => line.split(/: (.*)/, 2)));

const folder = outsideFolder();
const app = join(folder, "app");

let inNode: { threads: number; answers: object };

beforeAll(async () => {
  await installInto(app, [await packTarball(folder)]);
  inNode = await tourInNode(app);
});

testInstalled(app);

test("a strict program that uses every entry compiles and runs, with no @types/node", async () => {
  const sources = ["tour.ts", "types.ts"].map((file) => readFileSync(join(app, file), "utf8")).join("");
  expect(ENTRIES.filter(({ name }) => !sources.includes(`"${name}";`))).toEqual([]);
  expect(existsSync(join(app, "node_modules/@types/node"))).toBe(false);

  await tsc(app, "--module", "esnext", "--moduleResolution", "bundler", "--noEmit", "main.ts", "types.ts");
  const answers = { routeCost: 6, order: [1, 2, 2], neighbours: [7], freesWithUsing: true, sharesErrorClass: true };
  expect(inNode).toMatchObject({ threads: 2, answers });
});

test("require gives what import does, and a CommonJS copy where Node cannot require an ES module", async () => {
  const script = `import("tilesim").then(({ Grid }) => console.log(Grid === require("tilesim").Grid))`;
  expect(await node(app, "--eval", script)).toBe("true\n");
  expect(await node(app, "--no-experimental-require-module", "--eval", script)).toBe("false\n");
});

describe("in other browsers", () => {
  const root = join(app, "posting");

  beforeAll(async () => {
    cpSync(projectPath("test/package/posting"), root, { recursive: true });
    await build({ root, base: "./", logLevel: "error" });
  });

  for (const [browser, isolated, threads] of [
    [FIREFOX, true, 2],
    [FIREFOX, false, 1],
    // Whether an isolated WebKit shares memory depends on its build. Debian 12's does not.
    [WEBKIT, true, expect.toBeOneOf([1, 2])],
    [WEBKIT, false, 1],
  ]) {
    test.runIf(browser.isInstalled)(
      `${browser.name} gives Node's answers on a page that is ${isolated ? "" : "not "}isolated`,
      async () => {
        const posted = await answerFrom(browser, join(root, "dist"), isolated ? ISOLATION : {});
        expect(posted).toEqual({ isolated, threads, answers: inNode.answers });
      },
    );
  }
});

/** A page whose script puts the tour, and whatever `extra` declares as `extra`, on `window.app`. */
function writePage(root: string, extra: string) {
  const head = '<!doctype html><title>App</title><link rel="icon" href="./icon.svg">';
  writeFileSync(join(root, "index.html"), `${head}<script type="module" src="./page.js"></script>`);
  writeFileSync(
    join(root, "page.js"),
    `import { createEngine, tour } from "./tour.js";\n${extra}\nwindow.app = { createEngine, tour, extra };`,
  );
  cpSync(projectPath("web/shared/icon.svg"), join(root, "icon.svg"));
}

async function open(url: string, page = undefined) {
  const tab = page ?? (await newPage());
  await tab.goto(url);
  await tab.waitForFunction(() => window.app);
  return tab;
}

const tourOnTwoThreads = (page) => page.evaluate(async () => window.app.tour(await window.app.createEngine({ threads: 2 })));

describeInBrowser("in Chromium", () => {
  const plainSite = join(folder, "plain");
  let answers: object;

  beforeAll(async () => {
    ({ answers } = inNode);

    for (const file of ["worker.js", "own-files.js"]) writeFileSync(join(app, file), documented(file));
    const startWorker = '() => new Worker(new URL("./worker.js", import.meta.url), { type: "module" })';
    writePage(app, `import { engine } from "./own-files.js";\nconst extra = { engine, createWorker: ${startWorker} };`);
    await build({ root: app, base: "./", logLevel: "error" });

    cpSync(join(app, "node_modules/tilesim/dist"), join(plainSite, "tilesim"), { recursive: true });
    const fileOf = (name: string) => ENTRIES.find((entry) => entry.name === name).script.replace("dist", "./tilesim");
    for (const file of ["tour.js", "kernels.js"]) {
      const script = readFileSync(join(app, file), "utf8").replace(/from "(tilesim.*)"/g, (_, name) => `from "${fileOf(name)}"`);
      writeFileSync(join(plainSite, file), script);
    }
    writePage(plainSite, 'import * as extra from "./tilesim/tilesim.min.js";');
  });

  async function viteDev(isolated: boolean) {
    const configFile = isolated && join(app, "isolated.config.js");
    if (configFile) writeFileSync(configFile, documented("vite.config.js"));
    const server = await createServer({ root: app, configFile, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    return (await server.listen()).resolvedUrls.local[0];
  }

  const viteBuilt = (isolated: boolean) => serve(join(app, "dist"), isolated ? ISOLATION : {});
  const plain = (isolated: boolean, policy = POLICY) => serve(plainSite, { ...(isolated && ISOLATION), "Content-Security-Policy": policy });

  for (const [isolated, threads, outcome] of [
    [true, 2, "has threads where the page is isolated"],
    [false, 1, "has one thread where it is not"],
  ]) {
    test.each([
      ["in dev", viteDev],
      ["built", viteBuilt],
    ])(`a Vite app, %s, ${outcome}`, async (_, start) => {
      const page = await open(await start(isolated));
      expect(await tourOnTwoThreads(page)).toEqual({ threads, answers });
      // This engine has the `createWorker` and `module` of the docs.
      expect(await page.evaluate(() => window.app.tour(window.app.extra.engine))).toEqual({ threads, answers });
    });

    test(`a page with no bundler, under the documented policy, ${outcome}`, async () => {
      const page = await open(await plain(isolated));
      expect(await tourOnTwoThreads(page)).toEqual({ threads, answers });
      expect(await page.evaluate(async () => (await window.app.extra.createEngine({ threads: 2 })).threads)).toBe(threads);
    });
  }

  test("a build keeps a worker file that only imports tilesim/worker", async () => {
    const page = await open(await viteBuilt(true));
    const threads = await page.evaluate(async () => {
      const { createEngine, extra } = window.app;
      return (await createEngine({ threads: 3, createWorker: extra.createWorker })).threads;
    });
    expect(threads).toBe(3);
  });

  test.each([
    ["'wasm-unsafe-eval'", "UNAVAILABLE"],
    ["blob:", "WORKER_FAILED"],
  ])("the policy needs %s", async (source, code) => {
    // A second tab, as the browser's complaint on the console would fail the first.
    const page = await open(await plain(true, POLICY.replace(source, "")), await (await newPage()).context().newPage());
    expect(await page.evaluate(() => window.app.createEngine({ threads: 2 }).catch((error) => error.code))).toBe(code);
  });

  test("createWorker needs no blob:, and a worker that is terminated mid-call rejects the call", async () => {
    const page = await open(await plain(true, POLICY.replace("blob:", "")));
    const outcome = await page.evaluate(async () => {
      const { createEngine, NoiseField } = window.app.extra;
      const worker = new Worker("tilesim/worker.js", { type: "module" });
      const engine = await createEngine({ threads: 2, createWorker: () => worker });
      const before = engine.threads;
      const field = new NoiseField(engine, { width: 4096, height: 2048 });
      const code = await field.fill({ octaves: 8, onProgress: () => worker.terminate() }).catch((error) => error.code);
      await field.fill({ seed: 1 });
      return { before, code, after: engine.threads, filled: field.values.at(-1) !== 0 };
    });
    expect(outcome).toEqual({ before: 2, code: "WORKER_FAILED", after: 1, filled: true });
  });
});
