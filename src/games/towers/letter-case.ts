// A level file may say "Fast" for "fast" or "upgradecost" for "upgradeCost": no two of its names differ by letter case alone.
import { describe, isRecord } from "../../support/checks.js";
import type { FieldPath } from "../../support/schema.js";

export type Fail = (problem: string, path: FieldPath) => Error;

/** What valibot's optional, array, object and picklist schemas hold. */
interface SchemaParts {
  wrapped?: object;
  item?: object;
  entries?: Record<string, object>;
  options?: readonly unknown[];
}

const isSameName = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();
const findName = (name: string, known: readonly string[]): string | undefined => known.find((other) => isSameName(name, other));

/** A copy with fields and choices spelt as the schema spells them. Whatever else is wrong is left for the schema to find. */
export function inSchemaCase(schema: object, value: unknown, fail: Fail, path: FieldPath = []): unknown {
  const { wrapped, item, entries, options } = schema as SchemaParts;
  if (wrapped) return inSchemaCase(wrapped, value, fail, path);
  if (options && typeof value === "string")
    return (
      findName(
        value,
        options.filter((option) => typeof option === "string"),
      ) ?? value
    );
  if (item && Array.isArray(value)) return value.map((each, index) => inSchemaCase(item, each, fail, [...path, index]));
  if (!entries || !isRecord(value)) return value;
  const known = Object.keys(entries);
  const fields = new Map<string, unknown>();
  for (const [written, field] of Object.entries(value)) {
    const name = findName(written, known);
    if (name && fields.has(name)) throw fail(`the field ${describe(name)} is given twice, in two spellings. Keep one.`, [...path, written]);
    fields.set(name ?? written, name ? inSchemaCase(entries[name], field, fail, [...path, name]) : field);
  }
  return Object.fromEntries(fields);
}

/** A path as the file spells it, which is how its line is found. */
export function pathAsWritten(value: unknown, path: FieldPath): FieldPath {
  let node = value;
  return path.map((key) => {
    const written =
      typeof key === "string" && isRecord(node) && !Object.hasOwn(node, key) ? (findName(key, Object.keys(node)) ?? key) : key;
    node = (node as Record<string, unknown> | undefined)?.[written];
    return written;
  });
}
