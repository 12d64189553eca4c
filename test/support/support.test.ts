import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { ByteReader, ByteWriter } from "../../src/support/bytes.js";
import { decodeText } from "../../src/support/decode.js";
import { JsonFile } from "../../src/support/json.js";
import { meanInterval, quantile, rateInterval } from "../../src/support/statistics.js";
import { failure } from "../helpers.js";

test("bytes come back as they were written", () => {
  const format = { name: "test save", magic: "TEST", version: 1 };
  const most = Number.MAX_SAFE_INTEGER;
  const property = fc.property(fc.maxSafeNat(), fc.integer(), fc.uint8Array({ maxLength: 900, size: "max" }), (whole, signed, bytes) => {
    const writer = new ByteWriter(format);
    writer.uint(whole);
    writer.int(signed);
    writer.bytes(bytes);
    const reader = new ByteReader(format, writer.finish());
    expect([reader.uint("a", 0, most), reader.int("b", -most, most), reader.bytes("c"), reader.remaining]).toEqual([
      whole,
      signed,
      bytes,
      0,
    ]);
  });
  fc.assert(property);
});

const schema = v.strictObject({ waves: v.array(v.strictObject({ count: v.pipe(v.number(), v.integer(), v.minValue(1)) })) });
const read = (text) => new JsonFile(text, "a.json").check(schema);

test("JSON reads as people save it", () => {
  expect(read('\uFEFF{\r\n// one wave\r\n"waves": [{ "count": 2 },],\r\n}')).toEqual({ waves: [{ count: 2 }] });
  expect(decodeText(Buffer.from("\uFEFFé{}", "utf16le"), "a.json")).toBe("é{}");
  expect(() => decodeText(Buffer.from("a\né b", "latin1"), "a.json")).toThrow(failure("INVALID_FILE", /^a.json:2: this is not UTF-8/));
});

test("only a log may end in the middle of a character", () => {
  const cut = Buffer.from("{}\né", "latin1");
  expect(() => decodeText(cut, "a.json")).toThrow(failure("INVALID_FILE", /^a.json:2: this is not UTF-8/));
  expect(() => decodeText(Buffer.from("\uFEFF{}", "utf16le").subarray(0, -1), "a.json")).toThrow(failure("INVALID_FILE"));
  expect(decodeText(cut, "a.log", { mayBeCut: true })).toBe("{}\n");
  expect(() => decodeText(Buffer.from("é{}", "latin1"), "a.log", { mayBeCut: true })).toThrow(failure("INVALID_FILE"));
});

test.each([
  ['{"waves": [\n{"count": 0}]}', /^a.json:2: waves\[0\].count must be at least 1, but is 0/],
  ['{"waves": [\n\n{"cuont": 1}]}', /^a.json:3: waves\[0\].cuont is not a known field. Did you mean "count"/],
  ['{"waves": [[3]]}', /^a.json:1: waves\[0\] must be an object, but is an array/],
  ["{}", /^a.json:1: waves is missing/],
  ['{"waves": [],\n"waves": []}', /^a.json:2: the field "waves" is given twice/],
  ['{"waves":\n[1 2]}', /^a.json:2: this is not valid JSON \(comma expected\)/],
  ["", /not valid JSON/],
])("JSON errors name the line and field: %j", (text, message) => {
  expect(() => read(text)).toThrow(failure("INVALID_FILE", message));
});

test("JSON that is too deep is refused", () => {
  expect(() => read("[".repeat(1e6))).toThrow(failure("LIMIT_EXCEEDED", /64 deep/));
});

test("statistics match worked values", () => {
  const near = (low, high) => ({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
  expect(rateInterval(8, 10)).toEqual(near(0.4902, 0.9433));
  expect(meanInterval([1, 2, 3, 4, 5])).toEqual(near(1.0368, 4.9632));
  expect(quantile([4, 1, 3, 2], 0.5)).toBe(2.5);
});
