import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createEngine } from "../../src/index.js";
import { gridOptions, parseMap, parseScenarios, runScenarios } from "../../src/movingai/index.js";
import { failure, projectPath } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";

const engine = await createEngine();
const mapText = readFileSync(projectPath("samples/movingai/harbour.map"), "utf8");
const scenarioText = readFileSync(projectPath("samples/movingai/harbour.map.scen"), "utf8");
const harbour = parseMap(mapText);
const small = (rows: string, header = "type octile\nheight 2\nwidth 3\nmap") => parseMap(`${header}\n${rows}`, { file: "a.map" });
const row = (text: string) => parseScenarios(`version 1\n\n${text}`, { file: "a.scen" })[0];
const untidy = (text: string) => `\uFEFF\r\n${text.trimEnd().replaceAll("\n", " \r\n\r\n")}`;

describe("maps", () => {
  test("each terrain connects only with its own kind", () => {
    const map = small(".GS\nWT@");
    expect([...gridOptions(map).costs]).toEqual([1, 1, 1, 0, 0, 0]);
    expect([...gridOptions(map, { x: 0, y: 1 }).costs]).toEqual([0, 0, 0, 1, 0, 0]);
    expect([...gridOptions(map, { x: 1, y: 1 }).costs]).toEqual([0, 0, 0, 0, 1, 0]);
  });

  test("an untidy file reads like a clean one", () => {
    expect(parseMap(untidy(mapText))).toEqual(harbour);
    expect(small("...\n@@@", "TYPE  Octile\nWidth\t3\nheight 2\nMap")).toEqual(small("...\n@@@"));
  });

  test("the type line may be missing, and letters may be in lower case", () => {
    expect(small(".gs\nwto", "height 2\nwidth 3\nmap")).toEqual(small(".GS\nWTO"));
  });

  test.each([
    ["a second type line", () => small("", "type octile\ntype octile"), /^a.map:2: expected the header line/],
    ["a ragged row", () => small("...\n.."), /^a.map:6: this row has 2 letters/],
    ["an unknown letter", () => small("..x\n..."), /^a.map:5: unknown letter "x" in column 3.*--costs/],
    ["too few rows", () => small("..."), /^a.map:2: the header gives a height of 2, but there are 1 rows/],
    ["too many rows", () => small("...\n...\n..."), /^a.map:7: .*rows go on/],
    ["another type", () => small("", "type hex"), /^a.map:1: the type must be "octile"/],
    ["a missing width", () => small("...", "type octile\nheight 1\nmap"), /^a.map:3: expected the header line "width"/],
    ["a width of 0", () => small("", "type octile\nwidth 0"), /^a.map:2: the width must be/],
    ["an empty file", () => small("", ""), /^a.map:1: the file ends in its header/],
  ])("refuses %s", (_, read, message) => expect(read).toThrow(failure("INVALID_FILE", message)));

  test("refuses what is too large", () => {
    expect(() => small("", "type octile\nheight 99999999999")).toThrow(failure("LIMIT_EXCEEDED", /^a.map:2: .*limit is 8192/));
    expect(() => parseMap(".".repeat(2 ** 27))).toThrow(failure("LIMIT_EXCEEDED"));
    expect(() => parseMap("\n".repeat(4e7))).toThrow(failure("LIMIT_EXCEEDED", /^map:1: .*empty lines/));
    expect(() => row("0 ".repeat(1e6))).toThrow(failure("LIMIT_EXCEEDED", /^a.scen:3:/));
  });

  test("survives mutations", async () => {
    expect((await expectSurvivesMutations(mapText, (text) => gridOptions(parseMap(text)))).refused).toBeGreaterThan(100);
  });
});

describe("scenarios", () => {
  test("both dialects, and paths with spaces", () => {
    const expected = {
      line: 3,
      bucket: 1,
      map: "my maps/a.map",
      width: 9,
      height: 8,
      from: { x: 1, y: 2 },
      to: { x: 3, y: 4 },
      cost: 2.83,
    };
    expect(row("1\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t2.83")).toEqual(expected);
    expect(parseScenarios("version 1.0\n\n1 my maps/a.map 9 8 1 2 3 4 2.83")).toEqual([expected]);
    expect(parseScenarios(untidy(scenarioText)).map(({ cost }) => cost)).toEqual(parseScenarios(scenarioText).map(({ cost }) => cost));
  });

  test("rows of seven fields give no size, and the version line may be missing", () => {
    const expected = { bucket: 1, map: "my maps/a.map", width: 0, height: 0, from: { x: 1, y: 2 }, to: { x: 3, y: 4 }, cost: 2.83 };
    for (const opening of ["", "version 0\n"]) expect(parseScenarios(`${opening}1 my maps/a.map 1 2 3 4 2.83`)).toMatchObject([expected]);
    expect(parseScenarios("1\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t2.83")).toMatchObject([{ ...expected, width: 9, height: 8 }]);
    expect(() => parseScenarios("1 a.map 8 1 2 3 4 2.83")).toThrow(failure("INVALID_FILE", /has 8 fields, and needs 7/));
  });

  test("length 0 means no route, unless the start is the goal", () => {
    expect(row("0 a.map 9 9 1 1 2 2 0").cost).toBeNull();
    expect(row("0 a.map 9 9 1 1 1 1 0").cost).toBe(0);
  });

  test.each([
    ["0 a.map 9 9 1 1 2 2", /^a.scen:3: this row has 8 fields/],
    ["0 a.map 9 9 1 1 2 2 3 4", /^a.scen:3: this row has 10 fields/],
    ["0 a.map 9 9 1 -1 2 2 3", /^a.scen:3: the start y must be/],
    ["0 a.map 9 9 1 1 9 2 3", /^a.scen:3: the goal 9,2 is off the 9×9 map/],
    ["0 a.map 9 9 1 1 2 2 1,41", /^a.scen:3: the length must be/],
  ])("refuses %s", (text, message) => expect(() => row(text)).toThrow(failure("INVALID_FILE", message)));

  test("refuses other versions", () => {
    expect(() => parseScenarios("version 2\n")).toThrow(failure("UNSUPPORTED_VERSION"));
    expect(() => parseScenarios("bucket map")).toThrow(failure("INVALID_FILE", /:1: .*"version 1"/));
  });

  test("survives mutations", async () => {
    const read = (text: string) => runScenarios(engine, harbour, parseScenarios(text), { prepare: false });
    expect((await expectSurvivesMutations(scenarioText, read)).refused).toBeGreaterThan(50);
  });
});

describe("running", () => {
  test.each([true, false])("every row of the sample matches, with prepare: %s", async (prepare) => {
    const { results } = await runScenarios(engine, harbour, parseScenarios(scenarioText), { prepare });
    expect(results.map((result) => result.matches)).toEqual(Array(24).fill(true));
    expect(results.filter((result) => result.cost === null)).toHaveLength(1);
    expect(engine.memory.used).toBe(0);
  });

  test("rounding matches, and nothing else does", async () => {
    const rows = ["1.41", "1.41421", "1.42", "0"].map((length) => row(`0 a 3 2 0 0 1 1 ${length}`));
    const { results } = await runScenarios(engine, small("...\n..@"), [...rows, row("0 a 3 2 0 0 2 1 2.41")]);
    expect(results.map((result) => result.matches)).toEqual([true, true, false, false, false]);
  });

  test("a row off the real map is an error with its line", async () => {
    const run = runScenarios(engine, small("...\n..."), [row("0 a 9 9 0 0 5 5 1")], { file: "a.scen" });
    await expect(run).rejects.toThrow(failure("INVALID_FILE", /^a.scen:3: the goal 5,5 is off the 3×2 map/));
  });
});
