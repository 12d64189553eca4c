// Lua's values. As in Lua, a string is a row of bytes (one per character here), so escapes and `#` mean what they mean there.
import type { Range } from "./edits.js";

/** The nil that comes from an undefined name. It acts as nil, and remembers why, for when a value turns out to be needed. */
export class Undefined {
  constructor(readonly explain: () => string) {}
}

export type LuaKey = string | number | boolean | LuaTable;
export type LuaValue = LuaKey | Undefined | null;

export interface LuaEntry {
  value: LuaValue;
  line: number;
  /** Where the value was written. */
  range?: Range;
  /** The line of an earlier value that this one took the place of. */
  replaces?: number;
}

export function isNil(value: LuaValue): value is Undefined | null {
  return value === null || value instanceof Undefined;
}

export class LuaTable {
  /** In order of first assignment. Keys set to nil stay, so that a hole in a list has a line. */
  readonly entries = new Map<LuaKey, LuaEntry>();
  /** Set when the table is one of the enums, whose missing members are mistakes. */
  enumName: string | undefined;
  #length = 0;

  /** Lua's `#`: the items before the first nil. */
  get length(): number {
    while (!isNil(this.get(this.#length + 1))) this.#length++;
    return this.#length;
  }

  get(key: LuaKey): LuaValue {
    return this.entries.get(key)?.value ?? null;
  }

  set(key: LuaKey, value: LuaValue, line: number, range?: Range): void {
    const before = this.entries.get(key);
    const replaces = before && !isNil(before.value) && before.value !== value ? before.line : undefined;
    this.entries.set(key, { value, line, range, replaces });
    // Any index that holds a value and is followed by nil is a length in Lua, so stepping back is enough.
    while (this.#length > 0 && isNil(this.get(this.#length))) this.#length--;
  }
}

const NOT_ASCII = /[^\0-\x7f]+/g;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function toBytes(text: string): string {
  return text.replace(NOT_ASCII, (run) => Array.from(encoder.encode(run), (byte) => String.fromCharCode(byte)).join(""));
}

export function toText(bytes: string): string {
  return bytes.replace(NOT_ASCII, (run) => decoder.decode(Uint8Array.from(run, (byte) => byte.charCodeAt(0))));
}

export function keyText(key: LuaKey): string {
  return key instanceof LuaTable ? "(a table)" : toText(String(key));
}

const LONGEST_QUOTE = 60;

/** A value as an error message shows it. */
export function describeValue(value: LuaValue): string {
  if (isNil(value)) return "nil";
  if (value instanceof LuaTable) return "a table";
  if (typeof value !== "string") return String(value).replace("Infinity", "math.huge");
  return JSON.stringify(toText(value.slice(0, LONGEST_QUOTE)) + (value.length > LONGEST_QUOTE ? "…" : ""));
}

/** A chain of keys as Lua writes it: `cards.tank.allowed_zones[2]`. */
export function formatKeys(keys: readonly LuaKey[]): string {
  const isName = (key: LuaKey): boolean => typeof key === "string" && key.length <= LONGEST_QUOTE && /^[a-z_]\w*$/i.test(key);
  return keys.map((key, i) => (isName(key) ? `${i > 0 ? "." : ""}${key}` : `[${describeValue(key)}]`)).join("");
}
