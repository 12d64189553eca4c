import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCardSet, STARTER_SET, writeDeck } from "../../../src/games/cards/index.js";
import { failure } from "../../helpers.js";

const CARDS = `-- Żołnierze
for_show = [==[ ]==]
cards = { a = { type = "soldier" }, b = { type = "tank" }, ['é"\\n'] = { type = "car" } }\n`;
const COMMENTED = 'decks.d = {\n  "a", -- first\n  cards.b, -- second\n  "a",\n}';

test.each([
  [COMMENTED, ["a", "b", "a", "b"], 'decks.d = {\n  "a", -- first\n  cards.b, -- second\n  "a", "b",\n}'],
  [COMMENTED, ["a", "b"], 'decks.d = {\n  "a", -- first\n  cards.b, -- second\n}'],
  [COMMENTED, ["b", "a"], 'decks.d = {\n  -- first\n  cards.b, -- second\n  "a",\n}'],
  ['local mine = { "a", "b" } decks.d = mine', ["b", "a"], 'local mine = { "b", "a" } decks.d = mine'],
  ['decks.e = { "a" } decks.d = decks.e', ["b"], 'decks.e = { "a" } decks.d = {\n  "b",\n}'],
  ["return cards", ["a"], 'decks["d"] = {\n  "a",\n}\n\nreturn cards'],
])("%j is changed to %j where it stands", (lua, cards, written) => expect(writeDeck(CARDS + lua, "d", cards)).toBe(CARDS + written));

test("any deck reads back, however the file built the old one, and other decks stay", () => {
  const files = [
    COMMENTED,
    "-- no decks",
    "decks = { d = {} }",
    'decks.d = { ("a"); "b" } decks.d[3] = "a"',
    'local both = { "a" } return { cards = cards, decks = { e = both, d = both } }',
  ];
  const deck = fc.array(fc.constantFrom("a", "b", 'é"\n'), { maxLength: 30 });
  fc.assert(
    fc.property(fc.constantFrom(...files), fc.array(deck, { maxLength: 3 }), (file, decks) => {
      let text = CARDS + file;
      for (const cards of decks) {
        text = writeDeck(text, "d", cards);
        expect(parseCardSet(text).decks).toEqual(new Map(parseCardSet(CARDS + file).decks).set("d", cards));
      }
    }),
  );
});

test("an unchanged deck leaves the text as it is, line ends too", () => {
  const text = STARTER_SET.replaceAll("\n", "\r\n");
  expect(writeDeck(text, "armour", parseCardSet(text).decks.get("armour"))).toBe(text);
});

test("unknown cards, and files with no place for the deck, are refused", () => {
  expect(() => writeDeck(STARTER_SET, "d", ["rifel"])).toThrow(failure("UNKNOWN_ID", /"rifle"/));
  expect(() => writeDeck(`${CARDS} return { cards = cards, decks = {} }`, "d", ["a"])).toThrow(/cannot be written/);
});
