import { readFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import {
  adjustLevel,
  formatLevel,
  generateLevel,
  HEX_LEVELS,
  LEVELS,
  levelHash,
  parseLevel,
  TowersGame,
} from "../../../src/games/towers/index.js";
import { levelSchema } from "../../../src/games/towers/level.js";
import { failure, projectPath } from "../../helpers.js";
import { expectSurvivesMutations } from "../../mutations.js";
import { engine, FIELD } from "./fixtures.js";

const sample = (name) => readFileSync(projectPath("samples/towers", `${name}.json`), "utf8");
const SMALL = { version: 1, map: FIELD, waves: [{ groups: [{ count: 3 }] }] };
const parse = (changes) => parseLevel(JSON.stringify({ ...SMALL, ...changes }, null, 1), { file: "maps/small.json" });
const withGroup = (group) => ({ waves: [{ groups: [{ count: 1, ...group }] }] });

describe("parseLevel", () => {
  it("fills in defaults, and calls a nameless level after its file", () => {
    const groups = [{ spawn: 1, creep: "plain", count: 3, spacing: 1, delay: 0, toughness: 1 }];
    expect(parse({})).toEqual({ version: 1, name: "small", map: FIELD, money: 250, lives: 20, waves: [{ delay: 20, groups }] });
  });

  it.each(Object.entries({ ...LEVELS, ...HEX_LEVELS }))("opens the sample %s, and reads back what is written of it", (name, level) => {
    for (const text of [sample(name), formatLevel(level), JSON.stringify(level)]) expect(parseLevel(text)).toEqual(level);
    expect(JSON.parse(formatLevel(level)).version).toBe(name in LEVELS ? 1 : 2);
  });

  it("reads a file as people save it", () => {
    const untidy = `\uFEFF// mine\n${sample("ridge").replace('=X"', '=x  "')}`.replaceAll("\n", "\r\n");
    expect(parseLevel(untidy)).toEqual(LEVELS.ridge);
  });

  it("reads fields and types in any letter case, and leaves the designer's own text alone", () => {
    const clean = { name: "Fast", ...withGroup({ creep: "fast" }), settings: { towers: { basic: { upgradeCost: 9 } } } };
    const waves = [{ Groups: [{ COUNT: 1, Creep: " Fast" }] }];
    const untidy = { Version: 1, Name: "Fast", Map: FIELD, Waves: waves, Settings: { Towers: { Basic: { upgradecost: 9 } } } };
    expect(parseLevel(JSON.stringify(untidy))).toEqual(parse(clean));
  });

  it.each([
    [{ Money: 1, money: 2 }, /the field "money" is given twice/],
    [{ map: ["1X"], waves: undefined, Waves: [{ Groups: [{ Count: 0 }] }] }, /small.json:10: waves\[0\].groups\[0\].count must be/],
    [{ map: ["1.X", "..?"] }, /^maps\/small.json:5: map\[1\] has "\?" at x = 2/],
    [{ map: ["1.X", ".."] }, /map\[1\] has 2 tiles, but map\[0\] has 3/],
    [{ map: ["1.."] }, /no exit/],
    [{ map: ["..X"] }, /no spawn/],
    [{ map: ["1.X", "1.."] }, /map\[1\] has a second spawn 1/],
    [{ map: ["1#", "#X"] }, /spawn 1, which rock cuts off/],
    [{ hex: "odd-r", map: ["1#", "#X"] }, /spawn 1, which rock cuts off.*sides of the "odd-r" hexes/],
    [{ version: "2" }, /version must be 1 or 2, but is "2"/],
    [{ hex: "pointy" }, /hex must be .*"odd-r"/],
    [{ map: [`1${".".repeat(64)}X`] }, /66 tiles/],
    [{ waves: [] }, /waves must be a list of 1 to 200 waves\.$/],
    [withGroup({ spawn: 2 }), /waves\[0\]\.groups\[0\]\.spawn is 2, which is not on the map/],
    [withGroup({ creep: "tank" }), /waves\[0\]\.groups\[0\]\.creep must be .*"armoured"/],
    [withGroup({ count: 0 }), /count must be at least 1/],
    [withGroup({ spaceing: 1 }), /Did you mean "spacing"/],
    [{ settings: { towers: { basic: { range: -1 } } } }, /settings\.towers\.basic\.range must be at least/],
    [{ settings: { towers: { constructor: {} } } }, /constructor is not a known field/],
    [{ waves: Array(60).fill({ groups: [{ count: 1000 }] }) }, /waves\[50\].*limit of 50000 creeps/],
  ])("names the field at fault (%#)", (changes, message) => {
    expect(() => parse(changes)).toThrow(failure("INVALID_FILE", message));
  });

  it("refuses newer, oversized and deeply nested files", () => {
    expect(() => parse({ version: 3, portals: [] })).toThrow(failure("UNSUPPORTED_VERSION", /version 3/));
    expect(() => parseLevel(" ".repeat(2 ** 21))).toThrow(failure("LIMIT_EXCEEDED"));
    expect(() => parseLevel("[".repeat(100_000))).toThrow(failure("LIMIT_EXCEEDED"));
  });

  it("gives a playable level or our own error for any damage", async () => {
    const { refused } = await expectSurvivesMutations(sample("meadow"), (text) => {
      const game = new TowersGame(engine, parseLevel(text));
      game.step(Infinity);
      game.dispose();
    });
    expect(refused).toBeGreaterThan(100);
  });

  it.each([1, 2])("has a published JSON Schema of version %i (`vitest -u` writes it anew)", async (version) => {
    const entries = Object.entries({ ...levelSchema.entries, version: v.literal(version) }).filter(
      ([name]) => version > 1 || name !== "hex",
    );
    const schema = toJsonSchema(v.strictObject(Object.fromEntries(entries)), { typeMode: "input" });
    schema.properties.map.items.pattern = "^\\s*[.#=Xx1-9]{1,64}\\s*$";
    const text = `${JSON.stringify({ $schema: schema.$schema, title: `A tilesim tower defence level, version ${version}`, ...schema }, null, 2)}\n`;
    await expect(text).toMatchFileSnapshot(projectPath(`schemas/level-v${version}.schema.json`));
  });
});

describe("levelHash and adjustLevel", () => {
  it("follows what affects play, and nothing else", () => {
    const level = parse({});
    expect(levelHash(level)).toBe("960f3232df88839d");
    expect(levelHash(parse({ name: "other", description: "Mine.", money: 250, settings: { refund: 0.5 } }))).toBe(levelHash(level));
    const others = [
      { money: 251 },
      { lives: 3 },
      { settings: { refund: 1 } },
      { map: FIELD.slice(1) },
      withGroup({}),
      { hex: "odd-r" },
      { hex: "odd-q" },
    ];
    expect(new Set([level, ...others.map(parse)].map(levelHash)).size).toBe(8);
  });

  it("lays settings over the level's own", () => {
    const level = adjustLevel(parse({ settings: { towers: { basic: { cost: 5 } } } }), {
      money: 9,
      settings: { towers: { basic: { range: 3 } } },
    });
    expect(level).toMatchObject({ money: 9, lives: 20, settings: { towers: { basic: { cost: 5, range: 3 } } } });
    expect(() => adjustLevel(level, { mony: 1 })).toThrow(failure("INVALID_ARGUMENT", /Did you mean "money"/));
  });
});

describe("generateLevel", () => {
  it("gives the same level for a seed, and another for the next", () => {
    expect(generateLevel({ seed: "7" })).toEqual(generateLevel({ seed: 7 }));
    const maps = Array.from({ length: 60 }, (_, seed) => generateLevel({ seed, width: 8, height: 6 }).map.join());
    expect(new Set(maps).size).toBe(60);
  });

  it("follows its options to their limits", () => {
    const { map, waves } = generateLevel({ seed: 1, width: 64, height: 30, waves: 50, difficulty: 10 });
    expect([map[0].length, map.length, waves.length]).toEqual([64, 30, 50]);
    expect(new Set(waves.flatMap(({ groups }) => groups.map(({ creep }) => creep))).size).toBe(4);
    expect(() => generateLevel({ seed: 1, width: 7 })).toThrow(failure("INVALID_ARGUMENT", /width/));
  });
});
