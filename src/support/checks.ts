// Argument checks. Each passing path is one comparison, with the wording kept out of line so that it inlines on hot paths.
import { TilesimError } from "./errors.js";

const LONGEST_QUOTE = 60;

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function invalidArgument(name: string, expected: string, value: unknown): TilesimError {
  return new TilesimError("INVALID_ARGUMENT", `${name} must be ${expected}, but is ${describe(value)}.`);
}

function notAnInteger(name: string, value: unknown, min: number, max: number): TilesimError {
  return invalidArgument(name, `a whole number from ${min} to ${max}`, value);
}

export function checkInteger(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw notAnInteger(name, value, min, max);
}

export function checkNumber(name: string, value: number, min: number, max: number): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  throw invalidArgument(name, `a number from ${min} to ${max}`, value);
}

export function checkChoice<T>(name: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  throw invalidArgument(name, `one of ${choices.map(describe).join(", ")}`, value);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== "function") throw invalidArgument(name, "a function", value);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptions<T extends object>(name: string, options: T, known: readonly (keyof T)[]): T {
  if (typeof options !== "object" || options === null) throw invalidArgument(name, "an object", options);
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TilesimError("INVALID_ARGUMENT", `Unknown field ${describe(key)} in ${name}. The fields are ${known.join(", ")}.`);
    }
  }
  return options;
}
