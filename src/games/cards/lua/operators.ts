import { isNil, type LuaValue } from "./values.js";

const NUMERAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$|^0x[\da-f]+$/i;
const LONGEST_NUMERAL = 64;
const PRINTED_DIGITS = 14;

/** The remainder has the sign of the divisor, which may be infinite. */
function modulo(a: number, b: number): number {
  const remainder = a % b;
  return remainder * b < 0 ? remainder + b : remainder + 0;
}

export const ARITHMETIC: Partial<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "//": (a, b) => Math.floor(a / b),
  "%": modulo,
  "^": (a, b) => a ** b,
};

export const ORDERINGS: Partial<Record<string, <Value extends number | string>(a: Value, b: Value) => boolean>> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export const isTruthy = (value: LuaValue): boolean => !isNil(value) && value !== false;

export const areEqual = (a: LuaValue, b: LuaValue): boolean => a === b || (isNil(a) && isNil(b));

/** Arithmetic takes strings that spell numbers too. */
export function asNumber(value: LuaValue): number | undefined {
  if (typeof value === "number") return value;
  return typeof value === "string" && value.length <= LONGEST_NUMERAL && NUMERAL.test(value.trim()) ? Number(value) : undefined;
}

/** Concatenation takes numbers too. They print as in Lua 5.1, so `"d" .. 12 / 2` is "d6". */
export function asString(value: LuaValue): string | undefined {
  if (typeof value === "string") return value;
  if (typeof value !== "number") return undefined;
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(PRINTED_DIGITS))).replace("Infinity", "inf");
}
