import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { Geometry } from "../../src/index.js";
import { drawRoute } from "../../src/reports/route/picture.js";
import { projectPath, runCli, temporaryFolder } from "../helpers.js";

const MAP = projectPath("samples/movingai/harbour.map");
const ISLAND = projectPath("samples/maps/island.tmx");

test("a scenario file that matches", () => {
  const { status, stdout } = runCli(["route", `${MAP}.scen`, "--json", "--threads", "2"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ scenarios: 24, matches: 24, mismatches: 0, mismatchedRows: [] });
});

test("mismatches are listed row by row, across maps", () => {
  const folder = temporaryFolder();
  copyFileSync(MAP, join(folder, "harbour.map"));
  writeFileSync(join(folder, "wall.map"), "type octile\nheight 1\nwidth 3\nmap\n.@.");
  const rows = ["0 C:\\maps\\harbour.map 48 30 0 0 3 0 3.00", "0 wall.map 3 1 0 0 2 0 2.00", "0 harbour.map 48 30 0 0 4 0 5.00"];
  writeFileSync(join(folder, "mixed.scen"), `version 1.0\n${rows.join("\n")}`);
  const { status, stdout } = runCli(["route", join(folder, "mixed.scen"), "--no-prepare"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/3 +0,0 +2,0 +2.000 +no route\n +4 +0,0 +4,0 +5.000 +4.000/);
  expect(stdout).toMatch(/Matches +1\nMismatches +2\n.*\nPer query +mean .* median .* 99th percentile/);
});

test("draws one route", () => {
  const out = join(temporaryFolder(), "route.png");
  const { status, stdout } = runCli(["route", MAP, "--from", "0,0", "--to", "4,0", "--out", out, "--json"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ cost: 4, tiles: [0, 1, 2, 3, 4].map((x) => ({ x, y: 0 })) });
  const { width, data } = decode(readFileSync(out));
  const scale = width / 48;
  const at = 3 * (Math.floor(scale / 2) * width + Math.floor(2.5 * scale));
  expect([...data.subarray(at, at + 3)]).toEqual([214, 64, 48]);
});

test("a map over 4096 tiles a side is drawn at half size, with its thin walls", () => {
  const map = { width: 4099, height: 3, costs: new Uint8Array(3 * 4099).fill(1).fill(0, 4099, 2 * 4099) };
  const { width, height, data } = decode(drawRoute(map, { from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, tiles: [] }));
  expect([width, height]).toEqual([2050, 2]);
  expect([data[3 * (width - 1)], data[3 * (2 * width - 1)]]).toEqual([(240 + 52) / 2, 240]);
});

test("a dynamic scenario gives the time of edits beside that of queries", () => {
  const { status, stdout } = runCli(["route", "samples/movingai/doors.scen"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Matches +6\n.*\nPreparation +none\nPer query +mean.*\nPer edit +mean.*\nIn all +queries .*, 4 edits /);
});

test("scenarios on a map with other letters run with --costs", () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "depot.map"), "height 1\nwidth 3\nmap\n.e.");
  writeFileSync(join(folder, "depot.scen"), "0 depot.map 0 0 2 0 3");
  expect(runCli(["route", "depot.scen"], folder)).toMatchObject({ status: 2, stderr: expect.stringContaining('--costs "e=1"') });
  expect(runCli(["route", "depot.scen", "--costs", "e=2"], folder).status).toBe(0);
});

test("routes between the named points of stacked layers", () => {
  const layers = ["--layer", "ground", "--layer", "things"];
  const { stdout } = runCli(["route", "samples/maps/village.tmx", ...layers, "--from", "gate", "--to", "mill", "--moves", "4"]);
  expect(stdout).toBe("From 0,7 to 20,12: cost 27.000, 25 steps\n");
});

test.each([
  [[], 4],
  [["--moves", "4"], 4],
  [["--cut-corners", "one"], 2 + Math.SQRT2],
  [["--cut-corners", "always", "--diagonal-cost", "1.5"], 3.5],
  [["--wrap", "x", "--moves", "4"], 3],
  [["--hex", "odd-r"], 3],
  [["--approximate"], 4],
  [["--unit-size", "2"], null],
])("a table's route follows the rules %j", (flags, cost) => {
  const file = join(temporaryFolder(), "ring.csv");
  writeFileSync(file, "1,1,1\n1,0,1\n1,1,1");
  const { stdout } = runCli(["route", file, "--from", "0,0", "--to", "2,2", "--json", ...flags]);
  expect(JSON.parse(stdout).cost).toEqual(cost && expect.closeTo(cost, 3));
});

test("a hexagonal map brings its layout, and is drawn as hexes", () => {
  const out = join(temporaryFolder(), "route.png");
  const { tiles } = JSON.parse(runCli(["route", ISLAND, "--from", "camp", "--to", "tower", "--out", out, "--json"]).stdout);
  const geometry = new Geometry({ width: 14, height: 10, hex: "odd-r" });
  expect(new Set(tiles.slice(1).map((tile, step) => geometry.distance(tiles[step], tile)))).toEqual(new Set([1]));
  const { width, height } = decode(readFileSync(out));
  expect(height / width).toBeCloseTo((9 * 0.866 + 1.155) / 14.5, 1);
});

test("approximate scenarios give their excess cost", () => {
  const { status, stdout } = runCli(["route", `${MAP}.scen`, "--approximate", "--json"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ matches: 24, prepareMilliseconds: 0, excessCost: { mean: expect.closeTo(0, 1) } });
});

test("no route exits with 1", () => {
  expect(runCli(["route", MAP, "--from", "2,2", "--to", "20,25"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("No route"),
  });
});

test.each([
  [[MAP], /give both --from/],
  [[ISLAND, "--from", "inn", "--to", "0,0"], /"inn" is neither a tile .* points are "camp" \(2,2\), "tower"/],
  [[ISLAND, "--moves", "4"], /hexes have six moves/],
  [["samples/movingai/doors.scen", "--wrap"], /its own map and rules/],
  [[MAP, "--from", "48,0", "--to", "0,0"], /--from 48,0 is off/],
  [[`${MAP}.scen`, "--map", projectPath("package.json")], /package.json: .* not a map that tilesim reads/],
])("a mistake exits with 2: %#", (args, message) => {
  expect(runCli(["route", ...args])).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("no route between open tiles names the unit that does not fit", () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "a.csv"), "1,1,1\n1,1,0");
  const { stdout } = runCli("route a.csv --from 0,0 --to 1,0 --unit-size 2".split(" "), folder);
  expect(stdout).toMatch(/to 1,0 \(open\) for a unit of 2×2/);
});
