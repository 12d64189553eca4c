import { describe, expect, test } from "vitest";
import { parseCardSet } from "../../../src/games/cards/index.js";

const CARD = "cards.z = { type = 'soldier' }";
const SIGNS = "=".repeat(100);
const warningsOf = (text: string) => parseCardSet(text).warnings.map(({ message }) => message.replace("cards.lua:", ""));

describe("as Lua 5.4 reads it", () => {
  test.each([
    [`--[${SIGNS}\nv = 1`, 1],
    [`--[${SIGNS}[ ]] v = 2\n]${SIGNS}] v = 1`, 1],
    [`v = "[${SIGNS}["`, `[${SIGNS}[`],
    [`v = [${SIGNS}[\na]]b]=]]${SIGNS}]`, "a]]b]=]"],
    ["v = [==[a]=]==] .. [=[]]=]", "a]=]"],
    ["v = '--[[' .. \"\\\"--\" -- it's [[", '--[["--'],
    ["v = 'a\\z\n  --b'", "a--b"],
    ["# it's a script\nv = 1", 1],
    ["local a <const>, b <const> = 1, 2; v = a + b", 3],
    ["v = 1; local a, b --[[ c ]] < const\n> = 1, 2; v = b", 2],
    ["v = [[\nlocal x <const> = 1]]", "local x <const> = 1"],
    ["v = 'a\\\nlocal x <const>'", "a\nlocal x <const>"],
    ["v = { math.huge, -math.huge, math.pi, 5 % math.huge, 'x' .. math.huge }", [Infinity, -Infinity, Math.PI, 5, "xinf"]],
    ["local math = { huge = 1 }; v = math.huge", 1],
    ["v = { 'a', [1] = 'b' }", ["a"]],
    ["v = { '10' < '9', 'a' <= 'b' }", [true, true]],
    ["_ENV.v = _VERSION", "Lua 5.4"],
  ])("%j", (text, value) => expect(parseCardSet(`${text}\ncards.a = { v = v }`).cards.get("a").fields.v).toEqual(value));

  test("a card that is a list keeps Lua's keys", () => {
    expect(parseCardSet('cards.a = { "x", "y" }').cards.get("a").fields).toEqual({ 1: "x", 2: "y" });
  });

  test("lines are counted through long comments and strings", () => {
    expect(parseCardSet(`--[${SIGNS}[\n\n]${SIGNS}] v = [${SIGNS}[\n]${SIGNS}]\n${CARD}`).cards.get("z").line).toBe(5);
  });

  test("math.huge lifts a limit, and is refused as an amount", () => {
    const { cards, settings } = parseCardSet(`cards.a = { type = "tank", attack_range = math.huge, max_workers = math.maxinteger }
      rules = { hand_limit = math.huge, max_initiative = math.huge }`);
    expect([cards.get("a").range, cards.get("a").maxWorkers, settings.handLimit, settings.maxInitiative]).toEqual([3, 200, 200, undefined]);
    expect(() => parseCardSet("cards.a = { cost_production = math.huge }")).toThrow(/but is math.huge/);
    expect(() => parseCardSet(`${CARD} rules.turn_limit = math.huge`)).toThrow(/rules.turn_limit/);
  });
});

describe("what would be dropped", () => {
  test.each([
    [`cards.a = {}\ncards = {}\n${CARD}`, /^2: cards: .*drops cards.a \(line 1\)\./],
    [`cards.a = {}\nlocal cards = {}\n${CARD}\nreturn cards`, /^2: cards: .*cards.a \(line 1\)/],
    ["cards.a = {}\nreturn { z = { type = 'tank' } }", /^2: cards: .*cards.a \(line 1\)/],
    ["local M = { cards = { a = {} } }\nM.cards = { z = { type = 'tank' } }\nreturn M", /^2: cards: .*cards.a/],
    [`${CARD} rules = { turn_limit = 3 }\nrules = { hand_limit = 9 }`, /^2: rules: .*rules.turn_limit \(line 1\)/],
    [`${CARD} decks.a = { "z" }\ndecks = {}`, /^2: decks: .*decks.a/],
    [`${CARD} decks = { a = { "z" },\na = { "z", "z" } }`, /^2: decks.a: .*line 1/],
    [`${CARD}\nruls = {}\nruls.turn_limit = 3`, /^2: ruls: .*"rules"/],
    [`${CARD}\nlocal deck = { "z" }`, /^2: deck: .*"decks"\? It holds lists by name/],
    [`${CARD}\nreturn { cards = cards, Rules = {} }`, /^2: Rules: .*"rules"/],
    [`${CARD}\nsettings = { turn_limit = 3 }`, /^2: settings: .*"rules"/],
    [`${CARD}\nturn_limit = 3`, /^2: turn_limit: .*"rules.turn_limit"/],
    ["cards.a = { type = 'tank', production = 1,\nproduction = 2 }", /^2: cards.a.production: .*line 1/],
    [`${CARD}\nrules.initiative_cap = 50`, /^2: rules.initiative_cap: .*max_initiative/],
    ["cards.a = { type = 'terrain', max_workers = 'few' }", /max_workers: .*worker_limit holds/],
  ])("%j gets a warning", (text, warning) => expect(warningsOf(text)).toEqual([expect.stringMatching(warning)]));

  test.each([
    `${CARD} cards = cards or {}`,
    `${CARD} local old = cards; cards = { y = old.z }`,
    `${CARD} local deck = { "z" }; decks.mine = deck`,
    "local card = { cost = 2 }; cards.a = { type = 'tank', production = card.cost, rules = { 'a' } }",
    `${CARD} local turn_limit = 3; rules.turn_limit = turn_limit`,
    `${CARD} local Rarity = { RARE = 1 }; sounds = { "boom" }`,
  ])("%j gets none", (text) => expect(warningsOf(text)).toEqual([]));

  test("an empty set says where its cards went", () => {
    expect(() => parseCardSet(`${CARD}\ncards = {}`)).toThrow(/no cards.*\n.*drops cards.z \(line 1\)/);
  });
});

describe("a missing comma", () => {
  test.each([
    "a = 1 -- one\n\n  b = 2",
    "attack = { [SOFT] = { dice = 'd6' }\n [HARD] = 0 }",
    "attack = { [SOFT] = D6\n [HARD] = 0 }",
    "'a'\n 'b'",
    "Zone.FRONT Zone.BACK",
    "cards.rifle\n 'tank'",
  ])("in %j is suggested at its line", (fields) => {
    expect(() => parseCardSet(`cards.x = {\n  ${fields}\n}`)).toThrow(/^cards.lua:2: .*Is a comma missing/);
  });

  test.each(["cards.x = { a = 1", "cards.x = { a = 1,\ncards['y'] = {}", "cards.x = { a = 1,\nreturn cards"])(
    "is not blamed in %j",
    (text) => {
      expect(() => parseCardSet(text)).toThrow(/'}' expected near '[^']+'\.$/);
    },
  );
});
