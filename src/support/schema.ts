import * as v from "valibot";
import { describe } from "./checks.js";
import { TilesimError } from "./errors.js";
import { didYouMean } from "./spelling.js";

export type FieldPath = readonly (string | number)[];

/** A path as a programmer writes it: `waves[2].count`. */
export function fieldName(path: FieldPath): string {
  return path.map((key, i) => (typeof key === "number" ? `[${key}]` : i === 0 ? key : `.${key}`)).join("");
}

const pathOf = (issue: v.BaseIssue<unknown>): FieldPath => (issue.path ?? []).map(({ key }) => key as string | number);
const isUnknownField = (issue: v.BaseIssue<unknown>): boolean => issue.type === "strict_object" && issue.expected === "never";
const isMissingField = (issue: v.BaseIssue<unknown>): boolean => issue.path?.at(-1)?.origin === "key" && issue.input === undefined;

const TYPE_WORDS: Record<string, string> = { Object: "an object", Array: "a list", string: "text", boolean: "true or false" };

/** Completes "must be …" for checks that bring no wording of their own. */
function expectation({ type, expected, requirement }: v.BaseIssue<unknown>): string {
  if (type === "integer" || type === "safe_integer") return "a whole number";
  if (type === "finite") return "a finite number";
  if (type === "number") return "a number";
  if (type === "min_value") return `at least ${requirement}`;
  if (type === "gt_value") return `above ${requirement}`;
  if (type === "max_value") return `at most ${requirement}`;
  if (type === "min_length") return `at least ${requirement} long`;
  if (type === "max_length") return `at most ${requirement} long`;
  return TYPE_WORDS[expected ?? ""] ?? expected?.replace(/^\((.*)\)$/, "$1").replaceAll(" | ", " or ") ?? "valid";
}

/** The fields of the object schema at this path, as far as wrappers let them be seen. */
function fieldsAt(schema: unknown, path: FieldPath): string[] {
  type Parts = { wrapped?: unknown; item?: unknown; value?: unknown; entries?: Record<string, unknown> };
  const { wrapped, item, value, entries } = (schema ?? {}) as Parts;
  if (wrapped) return fieldsAt(wrapped, path);
  if (path.length === 0) return Object.keys(entries ?? {});
  return fieldsAt(entries?.[path[0]] ?? item ?? value, path.slice(1));
}

/**
 * Checks a value against a valibot schema, and throws what `fail` makes of the first problem.
 * A message given to a check completes "FIELD must be …".
 */
export function checkSchema<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  fail: (problem: string, path: FieldPath) => Error = (problem) => new TilesimError("INVALID_ARGUMENT", problem),
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortPipeEarly: true, message: expectation });
  if (result.success) return result.output;
  // A misspelt field is also a missing one, and the spelling is the better news.
  const issue = result.issues.find(isUnknownField) ?? result.issues[0];
  const path = pathOf(issue);
  // To valibot a list is an object with the wrong fields.
  if (issue.path?.at(-1)?.origin === "key" && Array.isArray(issue.path.at(-1)?.input)) {
    throw fail(`${fieldName(path.slice(0, -1)) || "The value"} must be an object, but is an array.`, path.slice(0, -1));
  }
  const field = fieldName(path) || "The value";
  if (isMissingField(issue)) throw fail(`${field} is missing.`, path);
  if (!isUnknownField(issue)) throw fail(`${field} must be ${issue.message}, but is ${describe(issue.input)}.`, path);
  const known = fieldsAt(schema, path.slice(0, -1));
  const hint = didYouMean(String(path.at(-1)), known) || (known.length > 0 ? ` The fields are ${known.join(", ")}.` : "");
  throw fail(`${field} is not a known field.${hint}`, path);
}
