import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Geometry } from "../../src/index.js";
import { findMaps, gridOptions, readMap } from "../../src/maps/index.js";
import { failure, projectPath } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";
import { costsOf, tmj, tmjLayer, tmx, tmxLayer, valuesOf } from "./samples.js";

const IDS = [1, 0, 2, 3, 300, 1];
const FLIPPED = [0x80000001, 0, 0x40000002, 0x20000003, 0x10000000 + 300, 0xf0000001];
const BYTES = Buffer.from(new Uint32Array(FLIPPED).buffer);

/** A Zstandard frame of one raw block, with or without its size. */
const zstd = (bytes, header = [0x20, bytes.length]) =>
  Buffer.of(0x28, 0xb5, 0x2f, 0xfd, ...header, (bytes.length << 3) | 1, 0, 0, ...bytes);
const packed = (compression, bytes) => tmj([tmjLayer("a", bytes.toString("base64"), { encoding: "base64", compression })]);

describe("tiles", () => {
  test.each([
    ["", BYTES],
    ["zlib", deflateSync(BYTES)],
    ["gzip", gzipSync(BYTES)],
    ["zstd", zstd(BYTES)],
    ["zstd", zstd(BYTES, [0, 0])],
  ])("base64 with the compression '%s', without the flip bits", (compression, bytes) => {
    const data = `<data encoding="base64" compression="${compression}">\n  ${bytes.toString("base64")}\n</data>`;
    expect(valuesOf(readMap(tmx(`<layer name="a">${data}</layer>`)))).toEqual(IDS);
    expect(valuesOf(readMap(packed(compression, bytes)))).toEqual(IDS);
  });

  test("CSV, XML elements and a JSON list", () => {
    const elements = FLIPPED.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("");
    const files = [
      tmx(tmxLayer("a", FLIPPED.join(",\r\n"))),
      tmx(`<layer><data>${elements}</data></layer>`),
      tmj([tmjLayer("a", FLIPPED)]),
    ];
    for (const file of files) expect(valuesOf(readMap(file))).toEqual(IDS);
  });

  test("an infinite map is the rectangle round its chunks, and its points move with it", () => {
    const chunk = (x, y, ids) => `<chunk x="${x}" y="${y}" width="2" height="1">${ids}</chunk>`;
    const layer = `<layer name="a"><data encoding="csv">${chunk(-2, -1, "1,2")}${chunk(0, 0, "3,4")}</data></layer>`;
    const text = tmx(
      `${layer}<objectgroup><object name="spawn" x="-1" y="8"/></objectgroup>`,
      'orientation="hexagonal" staggerindex="odd"',
    );
    expect(readMap(text).hex).toBe("even-r");
    const map = readMap(text.replace("hexagonal", "orthogonal"));
    expect(map).toMatchObject({ width: 4, height: 2, origin: { x: -2, y: -1 }, points: [{ name: "spawn", x: 1, y: 1 }] });
    expect(valuesOf(map)).toEqual([1, 2, 0, 0, 0, 0, 3, 4]);
  });

  test("layers in groups are named by their path, and chosen by any end of it", () => {
    const text = tmx(`${tmxLayer("ground", "1,1,1,1,1,1")}<group name="town">${tmxLayer("Walls", "0,2,0,0,0,0")}</group>`);
    const map = readMap(text);
    expect(map.layers.map(({ name }) => name)).toEqual(["ground", "town/Walls"]);
    expect(valuesOf(readMap(text, { layer: "walls" }))).toEqual([0, 2, 0, 0, 0, 0]);
    expect([...gridOptions(map, { layer: ["Walls", "ground"], costs: "1=3,2=0" }).costs]).toEqual([3, 0, 3, 3, 3, 3]);
    expect(() => gridOptions(map)).toThrow(failure("INVALID_ARGUMENT", /choose one.*"ground", "town\/Walls"/));
    expect(() => readMap(text, { layer: "roof" })).toThrow(failure("INVALID_ARGUMENT", /no layer "roof".*"ground", "town\/Walls"/));
  });

  test("a layer of objects that is chosen is called what it is", () => {
    const objects = '<objectgroup name="spawns"/>';
    expect(() => readMap(tmx(tmxLayer("ground", "1,1,1,1,1,1") + objects), { layer: "spawns" })).toThrow(
      failure("INVALID_ARGUMENT", /no tile layer "spawns", only "spawns" \(objectgroup\)\. Its tile layers are "ground"/),
    );
    expect(() => readMap(tmx(objects), { layer: "ground" })).toThrow(/no tile layer "ground", only "spawns" \(objectgroup\)\.$/);
  });

  test("a map with no tile layer is empty", () => {
    expect(() => costsOf(tmx(""))).toThrow(failure("INVALID_FILE", /give --costs "\*=1"/));
    expect(readMap(tmx("")).warnings).toEqual(["map: it has no tile layer, so every tile is empty."]);
    expect(costsOf(tmx(""), "0=2")).toEqual([2, 2, 2, 2, 2, 2]);
  });
});

describe("tilesets", () => {
  const property = (id, type, name, value) =>
    `<tile id="${id}" type="${type}"><properties><property name="${name}" value="${value}"/></properties></tile>`;
  const TSX = `<tileset>${property(0, "mud", "cost", 7)}${property(1, "wall", "collides", true)}</tileset>`;
  const TSJ = JSON.stringify({ tiles: [{ id: 0, properties: [{ name: "cost", value: 4 }] }] });
  const MAP = tmx(`<tileset firstgid="1" source="../sets/a.tsx"/><tileset firstgid="10" source="b.tsj"/>${tmxLayer("a", "0,1,2,3,10,11")}`);
  const read = (files) => readMap(MAP, { file: "maps/m.tmx", files: new Map(Object.entries(files)) });

  test("give costs and names, from either syntax", () => {
    const map = read({ "sets/a.tsx": TSX, "maps/b.tsj": TSJ });
    expect(map.warnings).toEqual([]);
    expect([...gridOptions(map).costs]).toEqual([1, 7, 0, 1, 4, 1]);
    expect([...gridOptions(map, { costs: "mud=9,0=0" }).costs]).toEqual([0, 9, 0, 1, 4, 1]);
  });

  test("are found among files that were dropped together without their folders", () => {
    const files = { "a.tsx": TSX, "b.tsj": TSJ, "m.tmx": MAP };
    expect(findMaps(new Map(Object.entries(files)))).toEqual(["m.tmx"]);
    expect([...gridOptions(read(files)).costs]).toEqual([1, 7, 0, 1, 4, 1]);
  });

  test("a missing one lists those that there are", () => {
    expect(() => read({ "maps/b.tsj": TSJ, "sets/c.tsx": TSX })).toThrow(failure("INVALID_FILE", /tileset "..\/sets\/a.tsx".*sets\/c.tsx/));
  });

  test("a cost that no grid holds is an error only where it is used", () => {
    const map = read({ "sets/a.tsx": TSX.replace("7", "1.5"), "maps/b.tsj": TSJ });
    expect(() => gridOptions(map)).toThrow(failure("INVALID_ARGUMENT", /"cost" property.*1 \(mud\)/));
    expect(gridOptions(map, { costs: "mud=2" }).costs[1]).toBe(2);
  });
});

describe("objects", () => {
  const pointsOf = (objects, fields = {}, files = new Map()) => readMap(tmj([{ type: "objectgroup", objects }], fields), { files }).points;

  test("stand on the tile under their middle", () => {
    const objects = [
      { name: "box", x: 0, y: 0, width: 40, height: 40 },
      { type: "chest", gid: 1, x: 16, y: 16, width: 16, height: 16 },
      { id: 7, template: "door.tx", x: 16, y: 0 },
    ];
    expect(pointsOf(objects, {}, new Map([["door.tx", '<template><object name="door" width="34" height="2"/></template>']]))).toEqual([
      { name: "box", type: "", x: 1, y: 1 },
      { name: "chest", type: "chest", x: 1, y: 0 },
      { name: "door", type: "", x: 2, y: 0 },
    ]);
  });

  test("an isometric map measures both axes in tile heights", () => {
    expect(pointsOf([{ x: 40, y: 20 }], { orientation: "isometric", tilewidth: 32 })).toMatchObject([{ x: 2, y: 1 }]);
  });

  test.each(["odd-r", "even-r", "odd-q", "even-q"] as const)("on %s hexes, as Geometry places them", (hex) => {
    const [staggerindex, lines] = hex.split("-");
    const size = { width: 32, height: 28 };
    const shape = lines === "r" ? { staggeraxis: "y", hexsidelength: 14 } : { staggeraxis: "x", hexsidelength: 16 };
    const fields = { orientation: "hexagonal", tilewidth: 32, tileheight: 28, staggerindex, ...shape };
    const pixels = Array.from({ length: 200 }, (_, i) => ({ x: 20.1 + ((i * 7.31) % 60), y: 20.2 + ((i * 3.77) % 60) }));
    const geometry = new Geometry({ width: 9, height: 9, hex });
    expect(pointsOf(pixels, fields)).toMatchObject(pixels.map((pixel) => geometry.fromPixel(pixel, size)));
    expect(gridOptions(readMap(tmj([tmjLayer("a", IDS)], fields)), { costs: "*=1" }).hex).toBe(hex);
  });
});

describe("refusals", () => {
  test.each([
    ["staggered isometric", tmx("", 'orientation="staggered"'), /staggered isometric maps are not supported/],
    ["too few tiles", tmx(tmxLayer("a", "1,2")), /layer "a": it has 2 tiles, but its size is 3×2/],
    ["a word for a tile", tmx(tmxLayer("a", "1,x")), /"x" is not a tile id/],
    ["an unknown kind of layer", tmj([tmjLayer("a", IDS, { type: "tiles" })]), /layer "a".*type/],
    ["broken XML", tmx("<layer>"), /^map:4: this is not valid XML/],
    ["a tileset", "<tileset/>", /not a Tiled map/],
    ["more data than tiles", packed("zlib", deflateSync(Buffer.alloc(2 ** 24))), /more than the 24 bytes/],
    ["a Zstandard frame that declares more", packed("zstd", zstd(BYTES, [0xa0, 0, 0, 0, 0x7f])), /more than the 24 bytes/],
  ])("%s", (_, text, message) => expect(() => readMap(text)).toThrow(failure("INVALID_FILE", message)));

  test("a size past the limit, before any data is read", () => {
    const layers = (count, side) => tmj(Array(count).fill(tmjLayer("a", "not base64", { width: side, height: side, encoding: "base64" })));
    expect(() => readMap(layers(1, 8193))).toThrow(failure("LIMIT_EXCEEDED", /limit is 8192 a side/));
    expect(() => readMap(layers(3, 8192))).toThrow(failure("LIMIT_EXCEEDED", /would unpack to 768 MiB.*--layer/));
  });

  test("survives mutations", async () => {
    const samples = [
      readFileSync(projectPath("samples/maps/island.tmx"), "utf8"),
      packed("zlib", deflateSync(BYTES)),
      packed("zstd", zstd(BYTES)),
    ];
    for (const sample of samples)
      expect((await expectSurvivesMutations(sample, (text) => costsOf(text, "*=1"))).refused).toBeGreaterThan(50);
  });
});
