// Finds a file's `cards`, `decks` and `rules` wherever it put them, and warns of what it wrote that none of them holds.
import { closestWord } from "../../../support/spelling.js";
import { type Binding, Evaluator } from "../lua/evaluator.js";
import { lineOf, parseLua, rangeOf } from "../lua/syntax.js";
import { formatKeys, isNil, keyText, type LuaEntry, LuaTable, type LuaValue } from "../lua/values.js";
import { SETTING_OF_RULE } from "../settings.js";
import type { Enums } from "./enums.js";
import { Field, type Reading } from "./field.js";

const TABLES = ["cards", "rules", "decks"];
const NAMES = [...TABLES, "format_version"];
const MATH = { huge: Number.POSITIVE_INFINITY, pi: Math.PI, maxinteger: 2 ** 63, mininteger: -(2 ** 63) };
const ENTRIES_LISTED = 3;

export interface TopLevel {
  field(name: string): Field;
  /** The offset in bytes of the file's closing `return`, if it has one. */
  returnsAt: number | undefined;
}

function suppliedGlobals(enums: Enums): LuaTable {
  const globals = new LuaTable();
  const math = new LuaTable();
  math.enumName = "math";
  for (const [name, value] of Object.entries(MATH)) math.set(name, value, 1);
  for (const [name, value] of Object.entries({ _G: globals, _ENV: globals, _VERSION: "Lua 5.4", math })) globals.set(name, value, 1);
  for (const name of TABLES) globals.set(name, new LuaTable(), 1);
  for (const { name, supplied } of Object.values(enums)) globals.set(name, supplied, 1);
  return globals;
}

/** `cards.a = …` above a later `cards = {}`, or in a table that a local of the same name hides. */
function warnOfReplaced(field: Field, namesakes: readonly LuaValue[]): void {
  const kept = field.value instanceof LuaTable ? field.value : new LuaTable();
  const keptValues = new Set(Array.from(kept.entries.values(), ({ value }) => value));
  const isKept = (key: Field["key"], value: LuaValue): boolean =>
    isNil(value) || (value instanceof LuaTable ? keptValues.has(value) : kept.get(key) === value);
  const lost = [...new Set(namesakes)]
    .flatMap((table) => (table instanceof LuaTable ? [...table.entries] : []))
    .filter(([key, { value }]) => !isKept(key, value));
  if (lost.length === 0) return;
  const listed = lost.slice(0, ENTRIES_LISTED).map(([key, { line }]) => `${formatKeys([field.key, key])} (line ${line})`);
  const more = lost.length > listed.length ? ` and ${lost.length - listed.length} more` : "";
  field.warn(() => `this replaces another table of that name, which drops ${listed.join(", ")}${more}. Make the table once, at the top.`);
}

/** What a name that nothing reads was probably meant to be. */
function guessAt(name: string, value: LuaValue): string | undefined {
  if (SETTING_OF_RULE.has(name)) return `rules.${name}`;
  if (!(value instanceof LuaTable)) return closestWord(name, ["format_version"]);
  const holdsRules = [...SETTING_OF_RULE.keys()].some((rule) => value.entries.has(rule));
  return holdsRules ? "rules" : closestWord(name, TABLES);
}

function warnOfUnread(reading: Reading, unread: readonly [Field["key"], LuaEntry][]): void {
  for (const [key, { value, line }] of unread) {
    const name = keyText(key);
    const guess = NAMES.includes(name) || isNil(value) ? undefined : guessAt(name, value);
    const form = guess === "decks" ? ' It holds lists by name: decks = { mine = { "recruit", "rifle" } }.' : "";
    if (guess)
      new Field(reading, [key], value, line).warn(() => `nothing reads this, so it has no effect. Did you mean "${guess}"?${form}`);
  }
}

export function evaluateFile(text: string, reading: Reading, enums: Enums): TopLevel {
  const globals = suppliedGlobals(enums);
  const bindings: Binding[] = TABLES.map((name) => ({ holder: globals, name, table: globals.get(name) as LuaTable }));
  const evaluator = new Evaluator(reading.file, globals, {
    onTable(binding) {
      for (const each of Object.values(enums)) each.adopt(binding.name, binding.table);
      if (TABLES.includes(binding.name)) bindings.push(binding);
    },
    onRepeatedKey(keys, line, earlier) {
      // A card or a deck that is defined twice gets its warning when it is read.
      if (keys.length === 2 && (keys[0] === "cards" || keys[0] === "decks")) return;
      new Field(reading, keys, null, line).warn(() => `the same table gives this at line ${earlier} too, and only one of them counts.`);
    },
  });
  const { body } = parseLua(text, reading.file);
  const returned = evaluator.run(body);
  const closing = body.find(({ type }) => type === "ReturnStatement");

  // `return { cards = … }` hands over several tables, unless that entry is a card that happens to be called "cards".
  const inner = returned instanceof LuaTable ? returned.get("cards") : null;
  const module = returned instanceof LuaTable && inner instanceof LuaTable && typeof inner.get("type") !== "string" ? returned : undefined;
  const field = (name: string): Field => {
    const entry = module?.entries.get(name) ?? evaluator.scopeOf(name).entries.get(name);
    const isReturned = name === "cards" && !module && returned instanceof LuaTable && returned !== entry?.value;
    return isReturned
      ? new Field(reading, [name], returned, closing ? lineOf(closing) : 1)
      : new Field(reading, [name], entry?.value ?? null, entry?.line ?? 1);
  };

  const topBindings = bindings.filter(({ holder }) => holder === module || evaluator.isScope(holder));
  for (const name of TABLES) {
    const namesakes = topBindings.filter((binding) => binding.name === name).map(({ table }) => table);
    warnOfReplaced(field(name), namesakes);
  }
  warnOfUnread(reading, [...evaluator.unreadVariables(), ...(module?.entries ?? [])]);
  return { field, returnsAt: closing && rangeOf(closing)[0] };
}
