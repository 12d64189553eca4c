import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { projectPath } from "../helpers.js";

const FENCE = /^( *)```(.*)\n([\s\S]*?)^\1```$/gm;
const LINK = /\]\(([^)\s]+)[^)]*\)|\b(?:src|href|srcset)="([^"]+)"|^\[[^\]]+\]: +(\S+)/gm;
const markdownIn = (folder: string) => readdirSync(projectPath(folder)).filter((name) => name.endsWith(".md"));

/** The README and every page of the manual, from the project's root. */
export const PAGES = [...markdownIn("."), ...markdownIn("docs").map((name) => `docs/${name}`)];

const read = (page: string) => readFileSync(projectPath(page), "utf8").replaceAll("\r\n", "\n");

/** A page's fenced blocks. `info` is what follows the backticks, and `line` is that of the first line of code. */
export function codeBlocks(page: string) {
  const text = read(page);
  return [...text.matchAll(FENCE)].map(({ 2: info, 3: code, index }) => ({
    info,
    code,
    line: text.slice(0, index).split("\n").length + 1,
  }));
}

/** A page without its fenced blocks. */
export const prose = (page: string) => read(page).replace(FENCE, "");

/** The links of a page that stay in the project, pictures included. */
export function linksOf(page: string) {
  const text = prose(page).replace(/`[^`\n]*`/g, "");
  const links = [...text.matchAll(LINK)].map(([, inline, attribute, reference]) => inline ?? attribute ?? reference);
  return links
    .filter((link) => !URL.canParse(link))
    .map((link) => {
      const [path, anchor] = decodeURI(link).split("#");
      return { link, anchor, file: path ? posix.join(posix.dirname(page), path) : page };
    });
}
