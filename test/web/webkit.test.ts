import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { ISOLATION } from "./browser.js";
import { answerFrom, WEBKIT } from "./other-browsers.js";
import { buildDemo } from "./site.js";

/** Runs in the browser: opens each page in a frame until it has started, and posts the errors that it shows or throws. */
async function visit(pages: string[]) {
  const errors = {};
  for (const page of pages) {
    errors[page] = [];
    const frame = Object.assign(document.createElement("iframe"), { src: page, width: 1000, height: 700 });
    document.body.replaceChildren(frame);
    frame.contentWindow.addEventListener("error", ({ message }) => errors[page].push(message));
    while (errors[page].length === 0 && !frame.contentDocument.querySelector("body[data-ready]")) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    const shown = [...frame.contentDocument.querySelectorAll("[role=alert]:not([hidden])")];
    errors[page].push(...shown.map(({ textContent }) => textContent).filter(Boolean));
  }
  await fetch("./", { method: "POST", body: JSON.stringify({ isolated: crossOriginIsolated, errors }) });
}

test.runIf(WEBKIT.isInstalled)("every page of the demo starts in an isolated WebKit", async () => {
  const site = await buildDemo();
  const pages = globSync("**/index.html", { cwd: site });
  expect(pages).toContain("index.html");
  writeFileSync(join(site, "visit.html"), `<!doctype html><script type="module">(${visit})(${JSON.stringify(pages)})</script>`);
  const errors = Object.fromEntries(pages.map((page) => [page, []]));
  expect(await answerFrom(WEBKIT, site, ISOLATION, "visit.html")).toEqual({ isolated: true, errors });
});
