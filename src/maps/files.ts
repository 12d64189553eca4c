// The text of a file, and the other files that it refers to.
import type * as v from "valibot";
import { describe } from "../support/checks.js";
import { decodeText } from "../support/decode.js";
import { fileError, messageOf } from "../support/errors.js";
import { JsonFile } from "../support/json.js";
import { checkSchema } from "../support/schema.js";
import { listOf } from "./choose.js";
import { MAX_FILE_LENGTH } from "./limits.js";
import type { FileContents, Reading } from "./types.js";

/** Past this, an error does without its line, which takes a slow second parse to find. */
const LONGEST_LOCATED_JSON = 8 * 2 ** 20;

export interface TextFile {
  file: string;
  text: string;
}

export function textOf(contents: FileContents, file: string): string {
  if (contents.length > MAX_FILE_LENGTH) throw fileError(file, undefined, "it is larger than the limit of 256 MiB.", "LIMIT_EXCEEDED");
  return (typeof contents === "string" ? contents : decodeText(contents, file)).replace(/^\uFEFF/, "");
}

/** Editors write strict JSON, and much of it, which the native parser reads many times faster. */
export function parseJson({ file, text }: TextFile): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.length <= LONGEST_LOCATED_JSON) return new JsonFile(text, file).value;
    throw fileError(file, undefined, `this is not valid JSON (${messageOf(error)}).`);
  }
}

export function checkFields<Schema extends v.GenericSchema>(schema: Schema, value: unknown, where: string): v.InferOutput<Schema> {
  return checkSchema(schema, value, (problem) => fileError(where, undefined, problem));
}

const partsOf = (path: string): string[] => path.split(/[\\/]/);

/** Where `path` leads from the folder of the file `from`. */
function resolve(from: string, path: string): string {
  const isAbsolute = /^([\\/]|[a-z]:)/i.test(path);
  const parts: string[] = [];
  for (const part of [...(isAbsolute ? [] : partsOf(from).slice(0, -1)), ...partsOf(path)]) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== ".." && parts.at(-1) !== "") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The paths that share the most last parts with this one, in any letter case. */
function closestPaths(wanted: string, paths: readonly string[]): string[] {
  const parts = partsOf(wanted.toLowerCase());
  for (let first = 0; first < parts.length; first++) {
    const ending = `/${parts.slice(first).join("/")}`;
    const found = paths.filter((path) => `/${partsOf(path.toLowerCase()).join("/")}`.endsWith(ending));
    if (found.length > 0) return found;
  }
  return [];
}

const ENDINGS = { tileset: /\.(tsx|tsj|json|xml)$/i, template: /\.(tx|tj|json|xml)$/i, level: /\.(ldtkl|json)$/i };

/** Opens a file that the map refers to. Files dropped on a page have no folders, so a name alone will do. */
export function openLinked(noun: keyof typeof ENDINGS, path: string, { file, files, warnings }: Reading): TextFile {
  const wanted = resolve(file, path);
  const exact = files?.get(wanted);
  if (exact !== undefined) return { file: wanted, text: textOf(exact, wanted) };

  const others = [...(files?.keys() ?? [])].filter((other) => other !== file && other !== resolve("", file));
  const closest = closestPaths(wanted, others);
  const contents = closest.length === 1 ? files?.get(closest[0]) : undefined;
  if (contents !== undefined) {
    warnings.push(`${file}: the ${noun} ${describe(path)} is not at that path, so ${closest[0]} was read for it.`);
    return { file: closest[0], text: textOf(contents, closest[0]) };
  }
  const offered = closest.length > 1 ? closest : others.filter((other) => ENDINGS[noun].test(other));
  const there = offered.length > 0 ? `The files that could be one are ${listOf(offered)}.` : `No ${noun} file came with the map.`;
  throw fileError(file, undefined, `cannot find the ${noun} ${JSON.stringify(path)}. ${there}`);
}
