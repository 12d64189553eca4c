import { type ErrorCode, fileError, type TilesimError } from "../../../support/errors.js";
import { formatCount } from "../../../support/format.js";
import { closestWord } from "../../../support/spelling.js";
import type { CardData } from "../card.js";
import { describeValue, formatKeys, isNil, keyText, type LuaKey, LuaTable, type LuaValue, toText, Undefined } from "../lua/values.js";

const MAX_WARNINGS = 200;
const MAX_DATA_DEPTH = 64;
/** A shared table counts each time it is used, so a few lines cannot describe a huge set. */
const MAX_VALUES = 250_000;
const BYTES_PER_VALUE = 32;

/** Something in a card file that loads, but may not be what its author meant. */
export interface CardWarning {
  /** The line, from 1. */
  readonly line: number;
  /** Worded as `file:line: problem`. */
  readonly message: string;
}

/** What the fields of one file share while it is read. */
export interface Reading {
  readonly file: string;
  readonly warnings: CardWarning[];
  valuesRead: number;
}

/** A value with the line and the keys that lead to it, so that every complaint names line, card and field. */
export class Field {
  constructor(
    readonly reading: Reading,
    readonly keys: readonly LuaKey[],
    readonly value: LuaValue,
    readonly line: number,
  ) {}

  get key(): LuaKey {
    return this.keys[this.keys.length - 1];
  }

  /** Plain nil. An undefined name is a wrong value instead. */
  get absent(): boolean {
    return this.value === null;
  }

  /** `math.huge` or `math.maxinteger`, which stand for "no limit". */
  get isUnlimited(): boolean {
    return typeof this.value === "number" && this.value > Number.MAX_SAFE_INTEGER;
  }

  child(key: LuaKey): Field {
    const entry = this.table().entries.get(key);
    return new Field(this.reading, [...this.keys, key], entry?.value ?? null, entry?.line ?? this.line);
  }

  /** Every entry, even one that was set to nil. */
  slots(): Field[] {
    const { entries } = this.table();
    this.#count(entries.size);
    return [...entries.keys()].map((key) => this.child(key));
  }

  children(): Field[] {
    return this.slots().filter((child) => !child.absent);
  }

  /** The key, as a value at the same place. */
  keyAsField(): Field {
    return new Field(this.reading, this.keys, this.key, this.line);
  }

  table(expected = "a table"): LuaTable {
    if (this.value instanceof LuaTable) return this.value;
    throw this.wrong(expected);
  }

  text(expected = "a string"): string {
    if (typeof this.value !== "string") throw this.wrong(expected);
    this.#count(this.value.length / BYTES_PER_VALUE);
    return toText(this.value);
  }

  number(min: number, max: number, fallback: number): number {
    if (this.absent) return fallback;
    if (typeof this.value === "number" && this.value >= min && this.value <= max) return this.value;
    throw this.wrong(`a number from ${formatCount(min)} to ${formatCount(max)}`);
  }

  wholeNumber(min: number, max: number, fallback: number): number {
    if (this.absent) return fallback;
    if (typeof this.value === "number" && Number.isInteger(this.value) && this.value >= min && this.value <= max) return this.value;
    throw this.wrong(`a whole number from ${formatCount(min)} to ${formatCount(max)}`);
  }

  flag(): boolean {
    if (this.absent || typeof this.value === "boolean") return this.value === true;
    throw this.wrong("true or false");
  }

  /** The value as plain data. */
  data(ancestors: readonly LuaTable[] = []): CardData {
    const { value } = this;
    if (typeof value === "number" || typeof value === "boolean") return value;
    if (!(value instanceof LuaTable)) return this.text();
    const record = this.record(ancestors);
    const items = Object.values(record);
    return items.length > 0 && items.every((_, i) => !isNil(value.get(i + 1))) ? items : record;
  }

  /** The table as plain data under its Lua keys, even if it is a list. */
  record(ancestors: readonly LuaTable[] = []): Record<string, CardData> {
    const value = this.table();
    if (ancestors.includes(value)) throw this.error("this table contains itself. To refer to a card, give its id.");
    if (ancestors.length >= MAX_DATA_DEPTH) throw this.#overLimit(`tables are nested more than ${MAX_DATA_DEPTH} deep.`);
    const inside = [...ancestors, value];
    const kept = this.children().filter((child) => {
      if (child.value instanceof Undefined) child.warn(child.value.explain);
      return !isNil(child.value);
    });
    return Object.fromEntries(kept.map((child) => [child.keyName(), child.data(inside)]));
  }

  /** The key as text. */
  keyName(): string {
    if (this.key instanceof LuaTable) throw this.error("a key must be a string or a number, but is a table.");
    return typeof this.key === "string" ? this.keyAsField().text() : String(this.key);
  }

  /** Warns of each field that is not known but is close to one that is. */
  warnOfMisspellings(known: readonly string[]): void {
    for (const child of this.children()) {
      const name = keyText(child.key);
      const closest = known.includes(name) ? undefined : closestWord(name, known);
      if (closest) child.warn(() => `this field is kept, but means nothing to the rules. Did you mean "${closest}"?`);
    }
  }

  /** The wording is put off, because hints take time and warnings past the limit are dropped. */
  warn(problem: () => string): void {
    const { warnings } = this.reading;
    if (warnings.length < MAX_WARNINGS) warnings.push({ line: this.line, message: this.error(problem()).message });
  }

  wrong(expected: string, hint = ""): TilesimError {
    if (this.value instanceof Undefined) return this.error(this.value.explain());
    const problem = `${formatKeys(this.keys)} must be ${expected}, but is ${describeValue(this.value)}.${hint}`;
    return fileError(this.reading.file, this.line, problem);
  }

  error(problem: string, code?: ErrorCode): TilesimError {
    return fileError(this.reading.file, this.line, `${formatKeys(this.keys)}: ${problem}`, code);
  }

  #count(values: number): void {
    this.reading.valuesRead += values;
    if (this.reading.valuesRead <= MAX_VALUES) return;
    throw this.#overLimit(`the set has more than ${formatCount(MAX_VALUES)} values, counting a shared one each time it is used.`);
  }

  #overLimit(problem: string): TilesimError {
    return new Field(this.reading, this.keys.slice(0, 3), this.value, this.line).error(problem, "LIMIT_EXCEEDED");
  }
}
