import { crc32, deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { readMap } from "../../src/maps/index.js";
import { failure } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";
import { costsOf, valuesOf } from "./samples.js";

const [GREY, COLOUR, INDEXED, GREY_ALPHA, COLOUR_ALPHA] = [0, 2, 3, 4, 6];
const word = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

/** One unfiltered row of pixels, unless `height` says otherwise. */
function png(width, depth, type, row, chunks = {}, height = 1) {
  const IHDR = [...word(width), ...word(height), depth, type, 0, 0, 0];
  const all = { IHDR, ...chunks, IDAT: deflateSync(Buffer.concat([Buffer.of(0), Buffer.from(row)])), IEND: [] };
  const framed = Object.entries(all).flatMap(([name, data]) => {
    const body = Buffer.concat([Buffer.from(name), Buffer.from(data)]);
    return [...word(data.length), ...body, ...word(crc32(body))];
  });
  return Uint8Array.from([137, 80, 78, 71, 13, 10, 26, 10, ...framed]);
}

const PAINTED = png(3, 8, INDEXED, [1, 0, 2], { PLTE: [0, 0, 255, 0, 255, 0, 9, 8, 7], tRNS: [255, 255, 0] });

test.each([
  ["8-bit grey", png(3, 8, GREY, [0, 7, 255]), "grey", [0, 7, 255]],
  ["16-bit grey", png(2, 16, GREY, [1, 2, 255, 255]), "grey16", [258, 65535]],
  ["1-bit grey", png(3, 1, GREY, [0b10100000]), "grey", [255, 0, 255]],
  ["grey with alpha", png(2, 8, GREY_ALPHA, [5, 255, 5, 0]), "grey", [5, -1]],
  ["grey saved as colour", png(2, 8, COLOUR, [3, 3, 3, 9, 9, 9]), "grey", [3, 9]],
  ["grey saved with a palette", png(2, 4, INDEXED, [0x10], { PLTE: [40, 40, 40, 6, 6, 6] }), "grey", [6, 40]],
  ["colour with alpha", png(2, 8, COLOUR_ALPHA, [1, 2, 3, 255, 1, 2, 3, 0]), "colours", [0x010203, -1]],
  ["16-bit colour", png(1, 16, COLOUR, [1, 9, 2, 9, 3, 9]), "colours", [0x010203]],
  ["a palette", PAINTED, "palette", [1, 0, -1]],
])("%s", (_, bytes, kind, values) => {
  const map = readMap(bytes);
  expect([map.layers[0].kind, valuesOf(map)]).toEqual([kind, values]);
});

test("grey levels are costs, where they can be", () => {
  expect(costsOf(png(3, 8, GREY, [0, 7, 255]))).toEqual([0, 7, 255]);
  expect(() => costsOf(png(1, 16, GREY, [1, 2]))).toThrow(failure("INVALID_ARGUMENT", /258.*--costs "30%=0/));
});

test("a painted map is priced by colour, and a transparent pixel blocks unless it is named", () => {
  expect(costsOf(PAINTED, "#0F0=2,*=5")).toEqual([2, 5, 0]);
  expect(costsOf(PAINTED, "#00ff00=2,0=3,transparent=4")).toEqual([2, 3, 4]);
  expect(costsOf(png(2, 8, COLOUR, [255, 0, 0, 0, 0, 0]), "#ff0000=3,#000=0")).toEqual([3, 0]);
  expect(() => costsOf(PAINTED)).toThrow(failure("INVALID_ARGUMENT", /no cost: #0000ff, #00ff00/));
});

test("refuses before unpacking", () => {
  expect(() => readMap(png(9000, 8, GREY, [0], {}, 9000))).toThrow(failure("LIMIT_EXCEEDED", /9000×9000/));
  expect(() => readMap(png(1, 8, GREY, Buffer.alloc(2 ** 24)))).toThrow(failure("INVALID_FILE", /more than the 2 bytes/));
});

test("refuses a damaged picture, and other kinds of picture", async () => {
  expect(() => readMap(PAINTED.subarray(0, 60))).toThrow(failure("INVALID_FILE", /damaged: it is cut short/));
  expect(() => readMap(Uint8Array.of(255, 216), { file: "a.jpg" })).toThrow(failure("INVALID_FILE", /not a map that tilesim reads/));
  expect((await expectSurvivesMutations(PAINTED, readMap)).refused).toBeGreaterThan(100);
});
