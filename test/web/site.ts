import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, expect } from "vitest";
import { projectPath } from "../helpers.js";
import { DESKTOP, ISOLATION, newPage, serve } from "./browser.js";

let outDir = "";
afterAll(() => outDir && rmSync(outDir, { recursive: true }));

/** The folder of the built demo. It is built once for each test file. */
export async function buildDemo() {
  if (!outDir) {
    outDir = mkdtempSync(join(tmpdir(), "tilesim-site-"));
    await build({ root: projectPath("web"), logLevel: "error", build: { outDir } });
  }
  return outDir;
}

/** Opens a page of the built demo, such as "cards/" or "?seed=3", and waits until it has started. */
export async function openDemo(path: string, { isolated = false, device = DESKTOP, initScript = "" } = {}) {
  const site = await buildDemo();
  const page = await newPage(device);
  if (initScript) await page.addInitScript(initScript);
  await page.goto((await serve(site, isolated ? ISOLATION : {})) + path);
  await page.waitForSelector("body[data-ready]", { state: "attached" });
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(isolated);
  return page;
}

/** The page fits its width, and every control has a name. */
export async function expectUsable(page) {
  const problems = await page.evaluate(() => {
    const named = (control) => control.ariaLabel || control.labels?.length || (control.tagName === "BUTTON" && control.textContent.trim());
    const unnamed = [...document.querySelectorAll("button, input, select, textarea")].filter((control) => !named(control));
    return { unnamed: unnamed.map((control) => control.outerHTML), width: document.documentElement.scrollWidth };
  });
  expect(problems).toEqual({ unnamed: [], width: page.viewportSize().width });
}
