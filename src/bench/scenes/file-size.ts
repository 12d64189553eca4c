import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { globSync, isDynamicPattern } from "tinyglobby";
import { readBytes } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import type { Scene } from "../scene.js";

/** A path that exists is taken as it is written, so that brackets in the name of a file or a folder are no pattern. */
function matchesOf(path: string): string[] {
  let folder = path;
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  const pattern = relative(folder, path).replaceAll("\\", "/");
  if (pattern === "" || !isDynamicPattern(pattern)) return [path];
  const matches = globSync(pattern, { cwd: folder, absolute: true, expandDirectories: false });
  if (matches.length === 0) throw fileError(path, undefined, "no file matches this pattern. Build first, or correct it.");
  return matches;
}

export const fileSize: Scene = {
  name: "file-size",
  about: "the size of a file, or of all that match a pattern: plain, gzipped and with Brotli",
  item: "file",
  options: ["file"],
  measures: ["bytes", "gzipBytes", "brotliBytes"],
  onRequest: true,
  setUp({ file = "", measures }) {
    const paths = matchesOf(file);
    // Brotli takes a second or two for each megabyte.
    const wantsBrotli = measures?.includes("brotliBytes") ?? true;
    const total = { bytes: 0, gzipBytes: 0 };
    let brotliBytes = 0;
    for (const path of paths) {
      const contents = readBytes(path);
      total.bytes += contents.length;
      total.gzipBytes += gzipSync(contents, { level: 9 }).length;
      if (wantsBrotli) brotliBytes += brotliCompressSync(contents).length;
    }
    return { items: paths.length, round() {}, counters: () => (wantsBrotli ? { ...total, brotliBytes } : total) };
  },
};
