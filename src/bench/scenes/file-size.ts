import { gzipSync } from "node:zlib";
import { readBytes } from "../../node/files.js";
import type { Scene } from "../scene.js";

export const fileSize: Scene = {
  name: "file-size",
  about: "the size of a file, such as a bundle, plain and gzipped",
  item: "file",
  options: ["file"],
  measures: ["bytes", "gzipBytes"],
  onRequest: true,
  open(_engine, { file = "" }) {
    const bytes = readBytes(file);
    return { run: () => 1, counters: () => ({ bytes: bytes.length, gzipBytes: gzipSync(bytes, { level: 9 }).length }) };
  },
};
