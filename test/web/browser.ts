import { existsSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { type Browser, chromium } from "playwright-core";
import { afterAll, describe, expect, onTestFinished } from "vitest";
import { findProgram } from "../programs.js";

const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);

/** `describe`, for tests that need a browser. */
export const describeInBrowser = describe.runIf(executablePath);

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** What is left of small phones once the browser has drawn its bars, the last in landscape. */
export const SMALL_PHONES = [
  { width: 375, height: 553 },
  { width: 390, height: 664 },
  { width: 667, height: 331 },
].map((viewport) => ({ ...PHONE, viewport }));
export const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run", "--disable-quic"];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const SUB_PATH = "/some/sub-path/";

let browser: Browser | undefined;
const servers: Server[] = [];
// Servers outlive their pages, or a late request would be refused and count as the page's error.
afterAll(async () => {
  await browser?.close();
  for (const server of servers) server.close();
});

/** Serves a folder on loopback, under a sub-path, until the file's tests end. Returns its URL. `onPost` gets the JSON that a page posts. */
export async function serve(folder: string, headers = {}, onPost = undefined) {
  const server = createServer((request, response) => {
    if (request.method === "POST" && request.url === SUB_PATH)
      return json(request)
        .then(onPost)
        .finally(() => response.end());
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(folder, pathname.slice(SUB_PATH.length), pathname.endsWith("/") ? "index.html" : "");
    if (!pathname.startsWith(SUB_PATH) || !existsSync(file)) response.writeHead(404).end();
    else response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "text/plain", ...headers }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  servers.push(server);
  return `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
}

/** A new tab, which fails the test if anything reaches its console as an error. */
export async function newPage(device = DESKTOP) {
  // Machines without a GPU draw WebGL in software, which Chromium wants asked for.
  browser ??= await chromium.launch({ executablePath, args: [...QUIET, "--enable-unsafe-swiftshader"] });
  const context = await browser.newContext(device);
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return page;
}

/** Every element that these selectors match lies wholly on the screen, with nothing over it, and without scrolling. */
export async function expectOnScreen(page, ...selectors: string[]) {
  const problems = await page.evaluate((selectors) => {
    const isShown = (element) => {
      const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
      const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
      return width * height > 0 && left >= 0 && right <= innerWidth + 1 && isOnTop(top + 2) && isOnTop(bottom - 2);
    };
    return selectors.filter((selector) => {
      const elements = [...document.querySelectorAll(selector)];
      return elements.length === 0 || !elements.every(isShown);
    });
  }, selectors);
  expect(problems, "off the screen or covered").toEqual([]);
}
