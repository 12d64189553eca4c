import { checkOptions, describe, invalidArgument } from "../../../support/checks.js";
import { fileError, TilesimError } from "../../../support/errors.js";
import { didYouMean } from "../../../support/spelling.js";
import { cleanText } from "../../../support/text.js";
import { type Card, isSoldier } from "../card.js";
import { Evaluator } from "../lua/evaluator.js";
import { parseLua } from "../lua/syntax.js";
import { keyText, LuaTable, type LuaValue } from "../lua/values.js";
import { checkSettings, DEFAULT_SETTINGS, type DuelSettings, MAX_DECK_SIZE } from "../settings.js";
import { createEnums, type Enums } from "./enums.js";
import { type CardWarning, Field, type Reading } from "./field.js";
import { readCard } from "./read-card.js";

const FORMAT_VERSION = 1;
const MAX_LENGTH = 2_000_000;
const MAX_CARDS = 2000;
const SUPPLIED_TABLES = ["cards", "rules", "decks"];

/** What a card file holds. */
export interface CardSet {
  /** The cards by id, in the file's order. */
  readonly cards: ReadonlyMap<string, Card>;
  /** The decks by name, each as card ids in the order they are drawn. */
  readonly decks: ReadonlyMap<string, readonly string[]>;
  /** The file's `rules`, with defaults for those it leaves out. */
  readonly settings: Readonly<DuelSettings>;
  /** Likely mistakes, by line. */
  readonly warnings: readonly CardWarning[];
}

/** Evaluates the file, and gives a way to look up its top-level values wherever it put them. */
function evaluate(text: string, reading: Reading, enums: Enums): (name: string) => Field {
  const allEnums = [enums.type, enums.faction, enums.zone, enums.kind];
  const globals = new LuaTable();
  globals.set("_G", globals, 1);
  for (const name of SUPPLIED_TABLES) globals.set(name, new LuaTable(), 1);
  for (const { name, supplied } of allEnums) globals.set(name, supplied, 1);
  const evaluator = new Evaluator(reading.file, globals, (name, table) => {
    for (const each of allEnums) each.adopt(name, table);
  });
  const returned = evaluator.run(parseLua(text, reading.file).body);

  // `return { cards = … }` hands over several tables, unless that entry is a card that happens to be called "cards".
  const inner = returned instanceof LuaTable ? returned.get("cards") : null;
  const isModule = inner instanceof LuaTable && typeof inner.get("type") !== "string";
  return (name) => {
    if (returned instanceof LuaTable && !isModule && name === "cards") return new Field(reading, [name], returned, 1);
    const exported = returned instanceof LuaTable && isModule ? returned.entries.get(name) : undefined;
    const entry = exported ?? evaluator.scopeOf(name).entries.get(name);
    return new Field(reading, [name], entry?.value ?? null, entry?.line ?? 1);
  };
}

function checkVersion(field: Field): void {
  const version = field.wholeNumber(1, Number.MAX_SAFE_INTEGER, FORMAT_VERSION);
  if (version <= FORMAT_VERSION) return;
  throw field.error(
    `this file is version ${version}, and this release reads up to ${FORMAT_VERSION}. Update tilesim.`,
    "UNSUPPORTED_VERSION",
  );
}

function cardFields(table: Field): Field[] {
  // Some sets hand their enums over inside `cards`.
  const fields = table.children().filter(({ key, value }) => !(value instanceof LuaTable && value.enumName === key));
  if (fields.length > MAX_CARDS) throw table.error(`there are ${fields.length} cards, and the limit is ${MAX_CARDS}.`, "LIMIT_EXCEEDED");
  if (fields.length === 0) throw table.error('there are no cards. Add one, such as cards["recruit"] = { type = CardType.SOLDIER }.');
  for (const field of fields) {
    const earlier = table.table().entries.get(field.key)?.replaces;
    if (earlier !== undefined) field.warn(() => `this replaces the card of the same id at line ${earlier}.`);
  }
  return fields;
}

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const SETTING_OF_RULE = new Map(Object.keys(DEFAULT_SETTINGS).map((setting) => [snakeCase(setting), setting]));

function readRules(rules: Field): DuelSettings {
  const settings: Record<string, unknown> = { ...DEFAULT_SETTINGS };
  for (const rule of rules.absent ? [] : rules.children()) {
    const name = keyText(rule.key);
    const setting = SETTING_OF_RULE.get(name);
    if (setting) settings[setting] = rule.data();
    else rule.warn(() => `there is no such rule, so it has no effect.${didYouMean(name, SETTING_OF_RULE.keys())}`);
  }
  return checkSettings(settings, (problem, setting) => {
    const rule = snakeCase(setting);
    return fileError(rules.reading.file, rules.child(rule).line, problem.replace(setting, `rules.${rule}`));
  });
}

/** An item is a card's id, or the card's table itself, as in `{ cards.rifle }`. */
function readDeck(deck: Field, cards: ReadonlyMap<string, Card>, idOfTable: ReadonlyMap<LuaValue, string>): string[] {
  deck.table('a list of card ids, such as { "recruit", "rifle" }');
  const slots = deck.slots();
  if (slots.length > MAX_DECK_SIZE) throw deck.error(`it has ${slots.length} cards, and the limit is ${MAX_DECK_SIZE}.`, "LIMIT_EXCEEDED");
  const named = slots.find(({ key }) => typeof key !== "number");
  if (named) throw named.error("a deck is a plain list of card ids, in the order they are drawn.");
  const ids = slots.map((_, i) => {
    const item = deck.child(i + 1);
    const id = idOfTable.get(item.value) ?? (typeof item.value === "number" ? String(item.value) : item.text("the id of a card"));
    if (!cards.has(id)) throw item.wrong("the id of a card", didYouMean(id, cards.keys()));
    return id;
  });
  if (!ids.some((id) => isSoldier(cards.get(id) as Card))) deck.warn(() => "this deck has no soldier, so it cannot duel.");
  return ids;
}

/** Reads a Lua card file without running it. `file` is the name that messages use. */
export function parseCardSet(text: string, options: { file?: string } = {}): CardSet {
  const { file = "cards.lua" } = checkOptions("the options of parseCardSet", options, ["file"]);
  const reading: Reading = { file, warnings: [], valuesRead: 0 };
  const enums = createEnums();
  const topLevel = evaluate(cleanText(text, file, MAX_LENGTH), reading, enums);
  checkVersion(topLevel("format_version"));

  const fields = cardFields(topLevel("cards"));
  const cards = new Map(fields.map((field) => [field.keyName(), readCard(field, enums)]));
  const idOfTable = new Map(fields.map((field) => [field.value, field.keyName()]));
  const deckFields = topLevel("decks").absent ? [] : topLevel("decks").children();
  const decks = new Map(deckFields.map((deck) => [deck.keyName(), readDeck(deck, cards, idOfTable)]));
  const settings = readRules(topLevel("rules"));
  return { cards, decks, settings, warnings: reading.warnings.sort((a, b) => a.line - b.line) };
}

export function checkCardSet(set: CardSet): CardSet {
  if (set?.cards instanceof Map && set.decks instanceof Map) return set;
  throw invalidArgument("set", "a card set from parseCardSet", set);
}

const NAMES_LISTED = 30;

/** Finds a card or a deck. Letter case matters only between names that differ by nothing else. */
export function lookUp<Value>(what: "card" | "deck", values: ReadonlyMap<string, Value>, name: string): Value {
  if (typeof name !== "string") throw invalidArgument(`The name of a ${what}`, "a string", name);
  const exact = values.get(name);
  if (exact !== undefined) return exact;
  const names = [...values.keys()];
  const folded = (text: string): string => text.normalize().toLowerCase();
  const alike = names.filter((other) => folded(other) === folded(name));
  if (alike.length === 1) return values.get(alike[0]) as Value;
  const listing = ` The set has ${names.slice(0, NAMES_LISTED).join(", ") || "none"}${names.length > NAMES_LISTED ? " and more" : ""}.`;
  throw new TilesimError("UNKNOWN_ID", `There is no ${what} ${describe(name)}.${didYouMean(name, names) || listing}`);
}
