import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { groupScenarios, scenarioText } from "../../src/maps/node/scenario-files.js";
import { failure, temporaryFolder } from "../helpers.js";

const ROWS = "version 1\n0 maps/small/a.map 4 4 0 0 3 3 4.24";

/** Loads the map of scenarios/big/a.map.scen, in a folder with open maps of these sides. */
function load(sides: Record<string, number>, rows = ROWS) {
  const root = temporaryFolder();
  for (const [path, side] of Object.entries(sides)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `height ${side}\nwidth ${side}\nmap\n${`${".".repeat(side)}\n`.repeat(side)}`);
  }
  const { map, warnings } = groupScenarios(join(root, "scenarios/big/a.map.scen"), rows)[0].load();
  return { path: map.file.slice(root.length + 1).replaceAll("\\", "/"), warnings };
}

test.each([
  [{ "maps/small/a.map": 4, "maps/big/a.map": 4 }, "maps/small/a.map", 0],
  [{ "scenarios/big/a.map": 4, "maps/small/a.map": 4 }, "scenarios/big/a.map", 0],
  [{ "maps/small/a.map": 2, "maps/big/a.map": 4, "maps/another/a.map": 4 }, "maps/big/a.map", 1],
  [{ "maps/small/a.map": 2, "maps/large/a.map": 4 }, "maps/large/a.map", 1],
  [{ "maps/small/a.map": 5 }, "maps/small/a.map", 1],
])("finds the map whose size fits among %j", (sides, path, warnings) => {
  expect(load(sides)).toMatchObject({ path, warnings: { length: warnings } });
});

test.each([
  [{}, /cannot find the map.*--map/],
  [{ "maps/small/a.map": 2 }, /:2: the goal 3,3 is off the 2×2 map.*--map/],
  [{ "maps/one/a.map": 4, "maps/two/a.map": 4 }, /could be any of.*--map/],
])("suggests --map among %j", (sides, message) => expect(() => load(sides)).toThrow(failure("INVALID_FILE", message)));

test("rows that give no size fit any map", () => {
  expect(load({ "maps/small/a.map": 9 }, "0 maps/small/a.map 0 0 3 3 4.24")).toEqual({ path: "maps/small/a.map", warnings: [] });
});

test("a scenario file is told from a map by its contents", () => {
  const isScenario = (text: string) => scenarioText("a.txt", Buffer.from(text)) !== undefined;
  expect([ROWS, "0 a.map 0 0 3 3 4.24", "0 1 0 0 3 3 4", "height 1"].map(isScenario)).toEqual([true, true, false, false]);
});
