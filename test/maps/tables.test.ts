import { describe, expect, test } from "vitest";
import { createEngine, NoiseField } from "../../src/index.js";
import { gridOptions, readMap } from "../../src/maps/index.js";
import { failure } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";
import { costsOf, valuesOf } from "./samples.js";

describe("CSV and TSV", () => {
  test.each([
    ["commas", "1,2,3\n4,0,6\n"],
    ["tabs, a byte order mark and CRLF", "\uFEFF1\t2\t3\r\n4\t0\t6\r\n"],
    ["semicolons and decimal commas", "1,0;2,0;3,0\n4,0;0,0;6,0"],
    ["spaces", " 1  2 3\n\n4 0 6"],
    ["quotes and trailing commas", '"1"," 2",3,\n4,0,6,\n,,,\n'],
    ["NumPy's exponents", "1.0e+00,2.0e+00,3.0e+00\n4.0e+00,0.0e+00,6.0e+00"],
    ["Excel's separator line", "sep=;\n1;2;3\n4;0;6"],
    ["a title and headings", "My map,,\nA,B,C\n1,2,3\n4,0,6"],
    ["numbered rows and columns", ",0,1,2\n0,1,2,3\n1,4,0,6"],
    ["UTF-16", Buffer.from("\uFEFF1\t2\t3\r\n4\t0\t6", "utf16le")],
  ])("%s", (_, contents) => {
    const map = readMap(contents);
    expect([map.width, map.height, valuesOf(map)]).toEqual([3, 2, [1, 2, 3, 4, 0, 6]]);
  });

  test("a first row that may be column numbers gets a warning", () => {
    expect(readMap("0,1,2,3,4\n1,1,1,1,1")).toMatchObject({
      height: 2,
      warnings: [expect.stringMatching(/^map:1: .*numbers the columns/)],
    });
  });

  test.each([
    ["1,2\n,\n3,4", [/^map:2: empty rows are left out/]],
    ["\t\t\n\t1\t2\n\t3\t4", [/^map:1: empty rows/, /x counts from column 2/]],
    ["1,2,\n\n3,4,\n,,", []],
  ])("empty rows and columns of %j get a warning if leaving them out moves tiles", (text, warnings) => {
    expect(readMap(text)).toMatchObject({ width: 2, height: 2, warnings: warnings.map((pattern) => expect.stringMatching(pattern)) });
  });

  test("Tiled's export of flipped tiles gives their ids, with a warning", () => {
    const map = readMap("-1,7,1000000000\n-2147483648,536870917,-1073741821");
    expect(valuesOf(map)).toEqual([-1, 7, 1e9, 0, 5, 3]);
    expect(map.warnings).toEqual([expect.stringMatching(/^map:2: .*flipped tiles/)]);
  });

  test("empty cells need a cost", () => {
    expect(costsOf("1,,\n,,\n,,1", "1=0,empty=2")).toEqual([0, 2, 2, 2, 2, 2, 2, 2, 0]);
    expect(() => costsOf("1,,1\n1,1,1")).toThrow(failure("INVALID_ARGUMENT", /no cost: empty, first at 1,0/));
  });

  test.each([
    ["1,2\n3", /^map:2: this row has 1 cells, but line 1 has 2/],
    ["1,2\n3,x", /^map:2: column 2 .* but is "x"/],
    ["1,2\n3,1.5", /^map:2: column 2 .* but is "1.5"/],
    ["1;2\n3;1.000", /^map:2: column 2 .* but is "1.000"/],
    ["", /not a map that tilesim reads/],
  ])("refuses %j", (text, message) => expect(() => readMap(text)).toThrow(failure("INVALID_FILE", message)));

  test("survives mutations", async () => {
    expect((await expectSurvivesMutations("a,b,c\n1,2,3\n4,0,6\n7,8,9\n", costsOf)).refused).toBeGreaterThan(50);
  });
});

describe("cost tables", () => {
  test("the narrowest entry wins, in any order, as text or as an object", () => {
    const costs = [5, 9, 5, 1, 2, 7];
    expect(costsOf("0,2,3,30,31,-4", "*=2, 0-3=5, 2=9, 30=1, -5--3=7")).toEqual(costs);
    expect(costsOf("0,2,3,30,31,-4", { 2: 9, "0-3": 5, 30: 1, "-4": 7, "*": 2 })).toEqual(costs);
  });

  test("values with no cost are listed", () => {
    expect(() => costsOf("1,2,3,4,9", "1=1")).toThrow(failure("INVALID_ARGUMENT", /leave out .*: 2-4, 9\. Add them/));
    expect(() => costsOf("1,300")).toThrow(failure("INVALID_ARGUMENT", /no cost: 300/));
  });

  test.each([
    ["1", /"1" has no cost/],
    ["1=256", /up to 255/],
    ["1=1.5", /up to 255/],
    ["3-1=1", /runs backward/],
    ["1=1,1=2", /two costs/],
    ["grass=1", /"grass" is not a value/],
    ["50%=1,2=1", /either shares or values/],
    ["50%=1,40%=2", /add up to 90%/],
  ])("refuses %s", (table, message) => expect(() => costsOf("1,2", table)).toThrow(failure("INVALID_ARGUMENT", message)));

  test("shares cut heights from the lowest up, as classify does", async () => {
    expect(costsOf("900,5,70,70", "25%=0,*=1,25%=9")).toEqual([9, 0, 1, 1]);
    const classes = await new NoiseField(await createEngine(), { width: 13, height: 7 }).classify([0.3, 0.5, 0.2]);
    expect(costsOf(Array(91).fill(4).join(), "30%=0,50%=1,20%=2")).toEqual([...classes].sort());
  });

  test("letters keep their usual costs, and others need the table", () => {
    const text = "height 1\nwidth 6\nmap\n.t@eE,";
    expect(costsOf(text, "e=2,','=3")).toEqual([1, 0, 0, 2, 2, 3]);
    expect(costsOf(text, "a-z=2,E=4,*=0")).toEqual([0, 2, 0, 2, 4, 0]);
    expect(() => costsOf(text)).toThrow(failure("INVALID_ARGUMENT", /no cost: ',', E, e\. .*--costs/));
  });

  test("wrong arguments are named", () => {
    expect(() => readMap(new ArrayBuffer(1))).toThrow(failure("INVALID_ARGUMENT", /contents/));
    expect(() => gridOptions({})).toThrow(failure("INVALID_ARGUMENT", /readMap/));
  });
});
