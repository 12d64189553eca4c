import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path in an environment variable, or else the first of `names` in `folders`. In CI, a missing program is an error. */
export function findProgram(variable: string, names: string[], folders = (process.env.PATH ?? "").split(delimiter)) {
  const path = process.env[variable] ?? folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  const advice = `Install it, or set ${variable} to its path.`;
  if (!path && process.env.CI) throw new Error(`CI needs ${names[0]}. ${advice}`);
  if (!path) process.stderr.write(`Tests that need ${names[0]} are left out. ${advice}\n`);
  return path;
}
