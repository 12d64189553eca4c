// Writes a deck into a card file. Lua can build a list in many ways, so each rewrite is read back, and the gentlest that works is kept.
import { checkInteger, describe, invalidArgument } from "../../../support/checks.js";
import { TilesimError } from "../../../support/errors.js";
import { applyEdits, type Edit, type Range } from "../lua/edits.js";
import { LuaTable, toBytes, toText } from "../lua/values.js";
import { MAX_DECK_SIZE } from "../settings.js";
import { type CardSet, lookUp, parseCardSet, readCardFile } from "./card-set.js";

const LINE_WIDTH = 72;

const quote = (text: string): string =>
  `"${toBytes(text).replace(/[^ !#-[\]-~\x80-\xff]/g, (sign) => `\\${String(sign.charCodeAt(0)).padStart(3, "0")}`)}"`;

const lineBefore = (bytes: string, at: number): string => bytes.slice(bytes.lastIndexOf("\n", at - 1) + 1, at);
const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length);

/** The ids, each with a comma before it, to follow `line` and go on below it when that is full. */
function continuing(line: string, ids: readonly string[]): string {
  let width = line.length;
  const indent = indentOf(line) || "  ";
  const items = ids.map(quote).map((item) => {
    const wraps = width + item.length > LINE_WIDTH;
    width = (wraps ? indent.length : width + 2) + item.length;
    return wraps ? `,\n${indent}${item}` : `, ${item}`;
  });
  return items.join("");
}

function formatList(ids: readonly string[], indent = ""): string {
  if (ids.length === 0) return "{}";
  const first = `${indent}  ${quote(ids[0])}`;
  return `{\n${first}${continuing(first, ids.slice(1))},\n${indent}}`;
}

/** Takes an item out with its comma, and with its line if nothing else is on it. */
function removal(bytes: string, [start, end]: Range): Edit {
  const [tail = "", newline] = /^[ \t]*[,;]?[ \t]*(\n)?/.exec(bytes.slice(end)) ?? [];
  if (!newline) return { range: [start, end + tail.length], text: "" };
  const before = lineBefore(bytes, start);
  const kept = before.trimEnd().length;
  return { range: [start - before.length + kept, end + tail.length], text: kept > 0 ? "\n" : "" };
}

/** Changes only the items that differ, so that the list keeps its layout and its comments. */
function itemEdits(bytes: string, places: readonly Range[], before: readonly string[], after: readonly string[]): Edit[] {
  const shorter = Math.min(before.length, after.length);
  let tail = 0;
  while (tail < shorter - 1 && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // Where the first card goes, the others stay beside their comments.
  if (tail === shorter - 1 && before.length > after.length && before.at(-shorter) === after[0]) tail++;
  const paired = shorter - tail;
  const replaced = places.slice(0, paired).flatMap((range, i) => (before[i] === after[i] ? [] : { range, text: quote(after[i]) }));
  const removed = places.slice(paired, before.length - tail).map((range) => removal(bytes, range));
  const end = places[paired - 1]?.[1] ?? 0;
  const added: Edit = { range: [end, end], text: continuing(lineBefore(bytes, end), after.slice(paired, after.length - tail)) };
  return [...replaced, added, ...removed];
}

/** All that a rewrite must leave as it was, or set as asked. */
const contentsOf = ({ cards, settings }: CardSet, decks: CardSet["decks"]): string =>
  JSON.stringify([Array.from(cards.values(), ({ id, fields }) => [id, fields]), settings, [...decks]]);

function readsAs(text: string, contents: string): boolean {
  try {
    const set = parseCardSet(text);
    return contentsOf(set, set.decks) === contents;
  } catch (error) {
    if (error instanceof TilesimError) return false;
    throw error;
  }
}

/** The text of a card file with the deck of this name changed, or added, to hold these cards. Its comments and the rest stay. */
export function writeDeck(text: string, name: string, cards: readonly string[]): string {
  if (typeof name !== "string") throw invalidArgument("The name of a deck", "a string", name);
  if (!Array.isArray(cards)) throw invalidArgument("cards", "an array of card ids", cards);
  checkInteger("The number of cards in a deck", cards.length, 0, MAX_DECK_SIZE);
  const { set, source, topLevel } = readCardFile(text);
  const ids = Array.from(cards, (id) => lookUp("card", set.cards, id).id);
  const bytes = toBytes(source);
  const decks = topLevel.field("decks");
  const key = (decks.absent ? [] : decks.children()).find((deck) => deck.keyName() === name)?.key;
  const entry = key === undefined ? undefined : decks.table().entries.get(key);

  const rewrites: Edit[][] = [];
  if (entry?.range && entry.value instanceof LuaTable) {
    const [list, before] = [entry.value, set.decks.get(name) ?? []];
    const places = before.flatMap((_, i) => [list.entries.get(i + 1)?.range].filter((range) => range !== undefined));
    rewrites.push(itemEdits(bytes, places, before, ids));
    rewrites.push([{ range: entry.range, text: formatList(ids, indentOf(lineBefore(bytes, entry.range[0]))) }]);
  }
  const end = topLevel.returnsAt ?? bytes.length;
  const statement = `decks[${quote(name)}] = ${formatList(ids)}\n`;
  rewrites.push([{ range: [end, end], text: end < bytes.length ? `${statement}\n` : `\n${statement}` }]);

  const wanted = contentsOf(set, new Map(set.decks).set(name, ids));
  for (const edits of rewrites) {
    const written = toText(applyEdits(bytes, edits));
    if (readsAs(written, wanted)) return text.includes("\r\n") ? written.replaceAll("\n", "\r\n") : written;
  }
  const advice = 'Give it a plain list in the Lua, such as decks = { mine = { "recruit" } }.';
  throw new TilesimError("INVALID_ARGUMENT", `The deck ${describe(name)} cannot be written into this file. ${advice}`);
}
