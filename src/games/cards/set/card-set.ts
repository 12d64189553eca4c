import { checkOptions, describe, invalidArgument } from "../../../support/checks.js";
import { fileError, TilesimError } from "../../../support/errors.js";
import { didYouMean } from "../../../support/spelling.js";
import { cleanText } from "../../../support/text.js";
import { type Card, isSoldier } from "../card.js";
import { keyText, LuaTable, type LuaValue } from "../lua/values.js";
import { checkSettings, DEFAULT_SETTINGS, type DuelSettings, MAX_DECK_SIZE, SETTING_OF_RULE, snakeCase } from "../settings.js";
import { createEnums } from "./enums.js";
import type { CardWarning, Field, Reading } from "./field.js";
import { readCard } from "./read-card.js";
import { evaluateFile, type TopLevel } from "./top-level.js";

const FORMAT_VERSION = 1;
const MAX_LENGTH = 2_000_000;
const MAX_CARDS = 2000;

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

function checkVersion(field: Field): void {
  const version = field.wholeNumber(1, Number.MAX_SAFE_INTEGER, FORMAT_VERSION);
  if (version <= FORMAT_VERSION) return;
  throw field.error(
    `this file is version ${version}, and this release reads up to ${FORMAT_VERSION}. Update tilesim.`,
    "UNSUPPORTED_VERSION",
  );
}

function warnOfRedefined(table: Field, fields: readonly Field[], what: string): void {
  for (const field of fields) {
    const earlier = table.table().entries.get(field.key)?.replaces;
    if (earlier !== undefined) field.warn(() => `this replaces the ${what} at line ${earlier}.`);
  }
}

function cardFields(table: Field): Field[] {
  // Some sets hand their enums over inside `cards`.
  const fields = table.children().filter(({ key, value }) => !(value instanceof LuaTable && value.enumName === key));
  if (fields.length > MAX_CARDS) throw table.error(`there are ${fields.length} cards, and the limit is ${MAX_CARDS}.`, "LIMIT_EXCEEDED");
  if (fields.length === 0) {
    // A warning so far is the likely cause, such as a misspelt name or a table that was replaced.
    const causes = table.reading.warnings.slice(0, 1).map(({ message }) => `\n${message}`);
    throw table.error(`there are no cards. Add one, such as cards["recruit"] = { type = CardType.SOLDIER }.${causes.join("")}`);
  }
  warnOfRedefined(table, fields, "card of the same id");
  return fields;
}

/** Lua has `math.huge` for "no limit". */
const UNLIMITED = new Map<string, number | undefined>([
  ["handLimit", MAX_DECK_SIZE],
  ["workerLimit", MAX_DECK_SIZE],
  ["maxInitiative", undefined],
  ["maxProduction", undefined],
]);

/** The rule that a name is a misspelling of, or else those that share a word with it. */
function ruleHint(name: string): string {
  const rules = [...SETTING_OF_RULE.keys()];
  const topic = name.toLowerCase().match(/initiative|production/)?.[0];
  return didYouMean(name, rules) || (topic ? ` The rules of ${topic} are ${rules.filter((rule) => rule.endsWith(topic)).join(", ")}.` : "");
}

function readRules(rules: Field): DuelSettings {
  const settings: Record<string, unknown> = { ...DEFAULT_SETTINGS };
  for (const rule of rules.absent ? [] : rules.children()) {
    const name = keyText(rule.key);
    const setting = SETTING_OF_RULE.get(name);
    if (setting) settings[setting] = rule.isUnlimited && UNLIMITED.has(setting) ? UNLIMITED.get(setting) : rule.data();
    else rule.warn(() => `there is no such rule, so it has no effect.${ruleHint(name)}`);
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

/** A set, with the text that it was read from and where its parts stand in that. */
export function readCardFile(text: string, file = "cards.lua"): { set: CardSet; source: string; topLevel: TopLevel } {
  const reading: Reading = { file, warnings: [], valuesRead: 0 };
  const enums = createEnums();
  const source = cleanText(text, file, MAX_LENGTH);
  const topLevel = evaluateFile(source, reading, enums);
  checkVersion(topLevel.field("format_version"));

  const fields = cardFields(topLevel.field("cards"));
  const cards = new Map(fields.map((field) => [field.keyName(), readCard(field, enums)]));
  const idOfTable = new Map(fields.map((field) => [field.value, field.keyName()]));
  const deckTable = topLevel.field("decks");
  const deckFields = deckTable.absent ? [] : deckTable.children();
  warnOfRedefined(deckTable, deckFields, "deck of the same name");
  const decks = new Map(deckFields.map((deck) => [deck.keyName(), readDeck(deck, cards, idOfTable)]));
  const settings = readRules(topLevel.field("rules"));
  return { set: { cards, decks, settings, warnings: reading.warnings.sort((a, b) => a.line - b.line) }, source, topLevel };
}

/** Reads a Lua card file without running it. `file` is the name that messages use. */
export function parseCardSet(text: string, options: { file?: string } = {}): CardSet {
  return readCardFile(text, checkOptions("the options of parseCardSet", options, ["file"]).file).set;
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
