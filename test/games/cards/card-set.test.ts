import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cardMatrix, parseCardSet, playDuel, STARTER_SET } from "../../../src/games/cards/index.js";
import { failure, projectPath } from "../../helpers.js";
import { expectSurvivesMutations } from "../../mutations.js";

const sample = (name: string) => readFileSync(projectPath("samples/cards", name), "utf8");
const DESIGNER = sample("designer-style.lua");
const parse = (text: string) => parseCardSet(text, { file: "set.lua" });
const cardWith = (fields: string, before = "") => parse(`${before}\ncards.x = { type = "weapon", ${fields} }`).cards.get("x");
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

describe("sets", () => {
  test("the bundled starter set is the sample, and loads without warnings", () => {
    expect(STARTER_SET).toBe(sample("starter.lua"));
    const { decks, warnings, settings } = parse(STARTER_SET);
    expect([[...decks.keys()], warnings, settings.turnLimit]).toEqual([["armour", "airborne"], [], 20]);
  });

  test("a set in the designers' style loads unchanged", () => {
    const { cards, warnings } = parse(DESIGNER);
    expect(warnings).toEqual([]);
    expect([...cards.keys()]).toEqual(["ополченец", "mortar", "walker", "forêt", "woodcutter"]);
    expect(plain(cards.get("mortar"))).toMatchObject({ type: "ARTILLERY", defense: "2d4", range: 2, spared: true, line: 27 });
    expect(plain(cards.get("mortar")?.attack)).toEqual({ SOFT: "2d4[0..3]" });
    expect(cards.get("walker")).toMatchObject({ type: "MECH", faction: "AMBER", kind: "HARD", cost: { initiative: 2, production: 7 } });
    expect(cards.get("walker")?.fields.lore).toEqual({ author: "Zoë", text: 'It walks.\nIt "never" stops.', tags: ["heavy", "loud"] });
    expect(cards.get("ополченец")).toMatchObject({ zones: ["FRONT"], defense: null, fields: { image: "assets/cards/militia.png" } });
    expect(cards.get("forêt")).toMatchObject({ zones: ["STATE"], attachments: ["WORKER"], income: { production: 1 } });
  });

  test("a byte order mark and Windows line ends change nothing", () => {
    expect(plain([...parse(`\uFEFF${DESIGNER.replaceAll("\n", "\r\n")}`).cards])).toEqual(plain([...parse(DESIGNER).cards]));
  });

  test.each([
    "cards.a = { type = CardType.TANK }",
    "cards = cards or {}; cards['a'] = { type = CardType.tank }",
    "local cards = { a = { type = 'Tank' } }",
    "return { a = { type = CardType.TANK } }",
    "local set = {}; do local t = {}; set.a = t; t.type = 'tank' end; return set",
    "local M = { cards = {} }; M.cards.a = { type = 'tank' }; return M",
    "local CardType = { TANK = 'танк' }; cards.a = { type = CardType.TANK }; cards.CardType = CardType",
    "local CardType = { tank = 'TANK' }; cards.a = { type = CardType.tank }; cards.b = {}; cards.b = nil",
  ])("finds the cards of %s", (text) => {
    expect([...parse(text).cards.values()].map(({ id, type }) => [id, type])).toEqual([["a", "TANK"]]);
  });

  test("names of JavaScript's own are ordinary names", () => {
    const { cards } = parse("cards.__proto__ = { type = 'tank', __proto__ = { a = 1 }, constructor = 2 }");
    expect(Object.entries(cards.get("__proto__")?.fields ?? {})).toEqual([
      ["type", "tank"],
      ["__proto__", { a: 1 }],
      ["constructor", 2],
    ]);
  });

  test.each(["0", "{}", "{ SOFT = 0 }", "{ soft = { dice = 'd6', count = 0 } }", "{ AIR = { dice = 0, count = 0 } }"])(
    "attack = %s is no attack",
    (attack) => expect(cardWith(`attack = ${attack}`)).toMatchObject({ attack: expect.toSatisfy((a) => !Object.keys(a).length), range: 0 }),
  );

  test.each(["prewent", "prevent", "is_ranged_attack"])("%s spares", (flag) => expect(cardWith(`${flag} = true`)?.spared).toBe(true));

  test("rules and decks are read, wherever they stand", () => {
    const text = "local c = { s = { type = 'soldier' } }; return { cards = c, rules = { hand_limit = 8 }, decks = { d = { 's', c.s } } }";
    const { settings, decks } = parse(text);
    expect([settings.handLimit, settings.startingHand, decks.get("d")]).toEqual([8, 7, ["s", "s"]]);
  });

  test("misspellings are kept and warned of; other unknown fields are just kept", () => {
    const { cards, warnings } = parse(`cards.x = { type = 'tank' }
      cards.x = { type = 'tank', rarity = 3,
        atack_range = 2,
        defense = { dice = 'd6', cuont = 2 },
        attack = { SFOT = 'd6' },
        sound = BOOM }
      rules.turn_limt = 3`);
    expect(cards.get("x")?.fields).toMatchObject({ rarity: 3, atack_range: 2, defense: { cuont: 2 } });
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^set.lua:2: cards.x: .*replaces.*line 1/),
      expect.stringMatching(/^set.lua:3: cards.x.atack_range: .*"attack_range"/),
      expect.stringMatching(/^set.lua:4: cards.x.defense.cuont: .*"count"/),
      expect.stringMatching(/^set.lua:5: cards.x.attack.SFOT: .*"SOFT"/),
      expect.stringMatching(/^set.lua:6: cards.x.sound: BOOM is not defined/),
      expect.stringMatching(/^set.lua:7: rules.turn_limt: .*"turn_limit"/),
    ]);
  });
});

describe("the data part of Lua", () => {
  test.each([
    ["1 + 2 * 3 ^ 2", 19],
    ["-7 // 2 .. '|' .. -7 % 3 .. '|' .. 7 / 2", "-4|2|3.5"],
    ["'10' + 0x10 + 1e1", 36],
    [String.raw`"\208\175\u{42F}\x41\n\z   Я"`, "ЯЯA\nЯ"],
    [String.raw`"art\cards"`, "artcards"],
    ["[==[a]]b]==]", "a]]b"],
    ["#'Я' + #{ 1, 2, 3 }", 5],
    ["missing or 1 < 2 and 'yes'", "yes"],
    ["not (missing == nil)", false],
    ["{ [2] = 'b', [1] = 'a' }", ["a", "b"]],
    ["{ 'a', n = { [1.5] = true } }", { 1: "a", n: { 1.5: true } }],
    ["{ goto = 1, имя = 2 }", { goto: 1, имя: 2 }],
  ])("%s", (expression, value) => expect(cardWith(`v = ${expression}`)?.fields.v).toEqual(value));

  test.each([
    ["local a, b = 1, 2; a, b = b, a; v = a .. b", "21"],
    ["local v = 1; do local v = 2; v = 3 end", 1],
    ["v = 1; local v = v + 1", 2],
    ["v = 1; local v", undefined],
    ["local v <const> = 4", 4],
    ["v = {}; local alias = v; alias[#v + 1] = 'a'; v[#alias + 1] = 'b'", ["a", "b"]],
  ])("%s", (statements, value) => expect(cardWith("v = v", statements)?.fields.v).toEqual(value));
});

describe("errors name line, card and field", () => {
  test.each([
    ["type = CardType.TNAK", /cards.x.type: CardType has no member "TNAK". Did you mean "TANK"/i],
    ["type = 'dragon'", /cards.x.type must be a member of CardType.*add it to CardType/],
    ["target_type = HARD", /cards.x.target_type: HARD is not defined/],
    ["allowed_zones = { Zone.FRONT, Zone.REAR }", /cards.x.allowed_zones\[2\]: Zone has no member "REAR"/],
    ["attack = { [TargetsTypes.SEA] = 0 }", /cards.x.attack: TargetsTypes has no member "SEA"/],
    ["attack = { SOFT = { dice = 'd6[0..6]' } }", /cards.x.attack.SOFT.dice: .*d6 has 6 faces, but the list has 7/],
    ["attack = { SOFT = 3 }", /cards.x.attack.SOFT must be dice/],
    ["attack = { dice = 'd6' }", /cards.x.attack: dice need a kind/],
    ["defense = { dice = 'd6', count = 1.5 }", /cards.x.defense.count must be a whole number/],
    ["defense = { count = 2 }", /cards.x.defense.dice must be dice/],
    ["cost_production = -1", /cards.x.cost_production must be a number from 0/],
    ["cost_production = 0 / 0", /cards.x.cost_production must be a number/],
    ["prewent = 'yes'", /cards.x.prewent must be true or false, but is "yes"/],
    ["image = love.graphics.newImage('a')", /cards.x.image: a function call is not allowed/],
    ["on_play = function() end", /cards.x.on_play: a function is not allowed/],
    ["image = {} .. 'a'", /cards.x.image: an operand of \.\. must be a string/],
    ["image = art.tank", /cards.x.image: art is not defined/],
    ["image = “a”", /U\+201C/],
    ["a = 1 b = 2", /not valid Lua: '}' expected near 'b'/],
  ])("%s", (field, message) => {
    const read = () => parse(`-- Привет\ncards["x"] = {\n  ${field},\n}`);
    expect(read).toThrow(failure("INVALID_FILE", message));
    expect(read).toThrow(expect.objectContaining({ line: 3, message: expect.stringMatching(/^set.lua:3: /) }));
  });

  test.each([
    ["while true do end", /a loop is not allowed/],
    ["os.exit()", /a function call is not allowed/],
    ["::a:: goto a", /goto/],
    ["cards.b.type = 'tank'", /cards.b must be a table, but is nil/],
    ["cards.b = 5", /cards.b must be a table/],
    ["cards.a.me = cards.a", /cards.a.me: this table contains itself/],
    ["cards.a = nil", /there are no cards/],
    ["decks.d = { 'a', 'A2' }", /:2: decks.d\[2\] must be the id of a card/],
    ["decks.d = { 'a', cards.b, 'a' }", /:2: decks.d\[2\] must be the id of a card, but is nil/],
    ["rules.turn_limit = 0", /:2: rules.turn_limit must be at least 1/],
    ["rules.hand_limit = 3", /rules.starting_hand must be at most the hand limit of 3/],
  ])("%s", (text, message) => expect(() => parse(`cards.a = { type = 'soldier' }\n${text}`)).toThrow(failure("INVALID_FILE", message)));

  test("a later version is refused", () => {
    expect(() => parse("format_version = 2")).toThrow(failure("UNSUPPORTED_VERSION", /version 2/));
  });
});

describe("nothing hangs or blows up", () => {
  const signs = "=".repeat(100_000);
  const closings = Array.from({ length: 101 }, (_, level) => `]${"=".repeat(level)}`);
  test.each(
    Object.entries({
      "nested tables": `x = ${"{".repeat(100_000)}${"}".repeat(100_000)}`,
      "nested brackets": `x = ${"(".repeat(100_000)}1${")".repeat(100_000)}`,
      "nested blocks": `${"do ".repeat(500)}${"end ".repeat(500)}`,
      "a long sum": `x = 1${"+1".repeat(50_000)}`,
      "a long chain of fields": `x = cards${".a".repeat(50_000)}`,
      "doubling text": `s = "ab"; ${"s = s .. s; ".repeat(100)}`,
      "doubling tables": `t = { 1 }; ${"t = { t, t }; ".repeat(50)} cards.a = { t = t }`,
      "shared long text": `s = "${"a".repeat(100_000)}"; cards.a = { ${"s, ".repeat(5000)} }`,
      "nesting by assignment": `t = {}; ${"t = { t }; ".repeat(20_000)} cards.a = { t = t }`,
      "a long string that closes every level": `x = [${signs}[${closings.join("")}]${signs}]`,
      "too many cards": `cards = { ${"{},".repeat(2001)} }`,
      "huge dice": "cards.a = { defense = '2000d6' }",
      "a huge file": " ".repeat(2_000_001),
    }),
  )("%s", (_, text) => expect(() => parse(text)).toThrow(failure("LIMIT_EXCEEDED")));

  test("mutated samples give a set that works, or our own error", async () => {
    const compared = await expectSurvivesMutations(DESIGNER, (text) => cardMatrix(parse(text)), 300);
    const played = await expectSurvivesMutations(STARTER_SET, (text) => playDuel(text, { settings: { turnLimit: 3 } }), 150);
    expect(Math.min(compared.refused, played.refused)).toBeGreaterThan(0);
  });
});

test("globals may be written through _G", () => {
  expect([...parseCardSet("_G.cards = {} cards.a = { type = _G.CardType.SOLDIER }").cards.keys()]).toEqual(["a"]);
});

test("a missing member with no near spelling lists the enum", () => {
  expect(() => parseCardSet("cards.a = { allowed_zones = { Zone.MIDDLE } }")).toThrow(/It has FRONT, SECOND, BACK, STATE\.$/);
});
