import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { projectPath, temporaryFolder } from "../helpers.js";

/** A user's project with these files, in which the built package and these libraries can be imported. */
export function userFolder(files: Record<string, string | Uint8Array>, ...libraries: string[]) {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(projectPath(), join(folder, "node_modules/tilesim"), "junction");
  for (const name of libraries) symlinkSync(projectPath("node_modules", name), join(folder, "node_modules", name), "junction");
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}
