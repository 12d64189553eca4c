import { readdirSync, readFileSync } from "node:fs";
import { projectPath } from "../helpers.js";

const FENCE = /^( *)```(.*)\n([\s\S]*?)^\1```$/gm;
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
