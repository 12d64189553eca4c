// Fields inside a spec's options, named as a programmer writes them: settings.refund, decks[1].

import * as v from "valibot";
import { TilesimError } from "../index.js";
import { isRecord } from "../support/checks.js";
import { type FieldPath, fieldName } from "../support/schema.js";

export type Fields = Record<string, unknown>;

const FIELD_NAME = /^[a-z]\w*(\.[a-z]\w*|\[(0|[1-9]\d*)\])*$/i;
const LONGEST_NAME = 200;

/** An object whose fields a game checks. Unlike valibot's own objects, it refuses a list and drops no field. */
export const anyObject = <Value = Fields>(): v.GenericSchema<Value> => v.custom<Value>(isRecord, "an object");

export function parseFieldName(name: string): FieldPath | undefined {
  if (name.length > LONGEST_NAME || !FIELD_NAME.test(name)) return undefined;
  return (name.match(/\w+/g) as string[]).map((key) => (/^\d/.test(key) ? Number(key) : key));
}

/** Whether one field is the other, or lies inside it. */
export function overlap(a: FieldPath, b: FieldPath): boolean {
  return a.every((key, depth) => depth >= b.length || key === b[depth]);
}

/** A copy of `holder` with one field set. Missing objects on the way are made, but lists must have the item already. */
export function withField(holder: unknown, path: FieldPath, value: unknown, depth = 0): unknown {
  if (depth === path.length) return value;
  const key = path[depth];
  const refuse = (needed: string): TilesimError =>
    new TilesimError("INVALID_ARGUMENT", `${fieldName(path)} can only vary if options.${fieldName(path.slice(0, depth))} is ${needed}.`);
  if (typeof key === "number") {
    if (!Array.isArray(holder) || key >= holder.length) throw refuse("a list with that item");
    return holder.map((item, index) => (index === key ? withField(item, path, value, depth + 1) : item));
  }
  const fields = holder ?? {};
  if (!isRecord(fields)) throw refuse("an object");
  return { ...fields, [key]: withField(Object.hasOwn(fields, key) ? fields[key] : undefined, path, value, depth + 1) };
}
