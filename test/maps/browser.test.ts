import { readFileSync } from "node:fs";
import { encode } from "fast-png";
import { expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { describeInBrowser, newPage, serve } from "../web/browser.js";
import { costsOf, intGrid, ldtk } from "./samples.js";

describeInBrowser("in a browser", () => {
  test("the built entry reads each format as Node does", async () => {
    const files = [
      readFileSync(projectPath("samples/maps/island.tmx")),
      encode({ width: 2, height: 1, data: Uint8Array.of(1, 200), channels: 1 }),
      Buffer.from(ldtk([{ identifier: "A", layerInstances: [intGrid("Walls", [0, 1, 2, 0])] }])),
      Buffer.from("1;2\r\n3;4"),
    ];
    const page = await newPage();
    const url = `${await serve(projectPath("dist"))}maps.js`;
    await page.route("**/favicon.ico", (route) => route.fulfill());
    await page.goto(url);
    // As text, because the test runner would rewrite import().
    const found = await page.evaluate(`import("${url}").then(({ gridOptions, readMap }) =>
      ${JSON.stringify(files.map((bytes) => [...bytes]))}.map((bytes) =>
        [...gridOptions(readMap(Uint8Array.from(bytes)), { costs: "1=3,2=0,*=1" }).costs]))`);
    expect(found).toEqual(files.map((bytes) => costsOf(bytes, "1=3,2=0,*=1")));
  });
});
