import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { projectPath } from "../helpers.js";

const FENCE = /^( *)```(.*)\n([\s\S]*?)^\1```$/gm;
const LINK = /\]\(([^)\s]+)[^)]*\)|\b(?:src|href|srcset)="([^"]+)"|^\[[^\]]+\]: +(\S+)/gm;
const markdownIn = (folder: string) => readdirSync(projectPath(folder)).filter((name) => name.endsWith(".md"));

/** The README and every page of the manual, from the project's root. */
export const PAGES = [...markdownIn("."), ...markdownIn("docs").map((name) => `docs/${name}`)];

const read = (page: string) => readFileSync(projectPath(page), "utf8").replaceAll("\r\n", "\n");

/**
 * A page's fenced blocks. `info` is what follows the backticks, and `line` is that of the first line of code.
 * `output` is the next block's text, if that is a `text output` block. `adjoins` says that no prose comes before this block.
 */
export function codeBlocks(page: string) {
  const text = read(page);
  const blocks = [...text.matchAll(FENCE)].map(({ 2: info, 3: code, index }) => ({
    info,
    code,
    line: text.slice(0, index).split("\n").length + 1,
    adjoins: text.slice(0, index).trimEnd().endsWith("```"),
  }));
  return blocks.map((block, at) => ({ ...block, output: blocks[at + 1]?.info === "text output" ? blocks[at + 1].code : undefined }));
}

/** Matches a stated output, in which "…" stands for any text. */
export function patternOf(stated: string) {
  const parts = stated.split("…").map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`, "s");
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
