import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { linksOf, PAGES, prose } from "./pages.js";

/** The anchors that GitHub gives a page's headings, where a repeated heading gets a number. */
function anchorsOf(page: string) {
  const headings = [...prose(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) => heading.replace(/\]\([^)]*\)/g, "").toLowerCase());
  const slugs = headings.map((heading) => heading.replace(/[^\p{L}\p{Nd} _-]/gu, "").replaceAll(" ", "-"));
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

const resolves = ({ file, anchor }) =>
  existsSync(projectPath(file)) && (!anchor || !file.endsWith(".md") || anchorsOf(file).includes(anchor));

test.each(PAGES)("the links and anchors of %s resolve", (page) => {
  const broken = linksOf(page).filter((link) => !resolves(link));
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const linked = linksOf("README.md").map(({ file }) => file);
  expect(PAGES.filter((page) => page.startsWith("docs/") && !linked.includes(page))).toEqual([]);
});
