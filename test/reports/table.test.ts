import { expect, test } from "vitest";
import { formatTable } from "../../src/reports/table.js";

test("tables set numbers to the right, and allow for wide letters", () => {
  const rows = [
    ["戦車", "7"],
    ["rifle", "12"],
  ];
  expect(formatTable(["card", "won"], rows).split("\n")).toEqual(["card   won", "戦車     7", "rifle   12"]);
});
