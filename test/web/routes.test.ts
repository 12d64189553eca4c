import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { projectPath } from "../helpers.js";
import { DESKTOP, describeInBrowser, expectOnScreen, SMALL_PHONES } from "./browser.js";
import { expectUsable, openDemo } from "./site.js";

const [WIDTH, HEIGHT] = [20, 10];
const FIELD = `${Array(WIDTH).fill(1)}\n`.repeat(HEIGHT);
const file = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

const nextFrame = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
const text = (page, selector) => nextFrame(page).then(() => page.locator(selector).textContent());
const figure = (page, name) => text(page, `#figures div:has(dt:text-is("${name}")) dd`);
const choose = (page, name) => page.getByRole("radio", { name }).click();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const ready = (page) => page.waitForSelector("body[data-ready]", { state: "attached" });
const asksBeforeLeaving = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

async function openMap(page, size, ...files) {
  await page.setInputFiles("#files", files);
  await page.locator("#place", { hasText: `${size} tiles` }).waitFor({ state: "attached" });
}

/** A page with a plain field on it, S at 1,7 and G at 18,7. `at` gives a tile's place on the screen. */
async function openField(options = {}) {
  const page = await openDemo("routes/", options);
  await openMap(page, "20×10", file("field.csv", FIELD));
  const box = await page.locator("#board").boundingBox();
  const scale = Math.min(box.width / WIDTH, box.height / HEIGHT);
  const at = (x, y) => [box.x + box.width / 2 + (x + 0.5 - WIDTH / 2) * scale, box.y + box.height / 2 + (y + 0.5 - HEIGHT / 2) * scale];
  const hold = async (from, to) => {
    await page.mouse.move(...at(...from));
    await page.mouse.down();
    await page.mouse.move(...at(...to));
  };
  const drag = (from, to) => hold(from, to).then(() => page.mouse.up());
  await drag([19, 2], [18, 7]);
  expect(await figure(page, "Cost")).toBe("17");
  return { page, at, hold, drag };
}

/** Runs the listed code in Node, beside the downloaded map. It prints what its last comment says, which is returned. */
async function runListing(page) {
  const folder = mkdtempSync(join(tmpdir(), "tilesim-listing-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(projectPath("."), join(folder, "node_modules/tilesim"), "junction");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save map.csv")]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  const code = await text(page, "#code");
  writeFileSync(join(folder, "main.mjs"), code);
  const printed = execFileSync(process.execPath, ["main.mjs"], { cwd: folder, encoding: "utf8", env: {} }).trim();
  expect(code.split("// ").at(-1)).toBe(printed);
  return printed;
}

describeInBrowser("the routes page", () => {
  test("follows walls, costs, portals and ends while they are drawn, says why there is no route, and undoes", async () => {
    const { page, at, hold, drag } = await openField({ isolated: true });
    await hold([10, 9], [10, 4]);
    expect(await figure(page, "Cost")).toBe((9 + 8 * Math.SQRT2).toFixed(1));
    expect(Number(await figure(page, "Searched"))).toBeGreaterThan(0);
    expect(await figure(page, "Time")).toMatch(/^[\d.]+ (µs|ms)$/);
    await page.mouse.move(...at(10, -1));
    await page.mouse.up();
    expect(await text(page, "#note")).toContain("walls part S from G");

    await choose(page, "Portal");
    await page.mouse.click(...at(3, 7));
    expect(await text(page, "#note")).toBe("Now press the portal's other end.");
    await page.mouse.click(...at(15, 7));
    expect(await figure(page, "Cost")).toBe("6");
    await drag([15, 7], [10, 7]);
    expect(await text(page, "#note")).toContain("The portal at 10, 7 is shut");
    await page.keyboard.press("Control+z");
    await nextFrame(page);
    await drag([15, 7], [17, 7]);
    expect(await figure(page, "Cost")).toBe("4");
    await choose(page, "Erase");
    await page.mouse.click(...at(3, 7));
    expect(await figure(page, "Cost")).toBe("none");
    await choose(page, "Cost");
    await page.mouse.click(...at(10, 7));
    expect(await figure(page, "Cost")).toBe("24");
    await page.getByLabel("Unit size").fill("2");
    expect(await text(page, "#note")).toContain("too narrow");
    await page.getByLabel("Unit size").fill("1");
    await drag([18, 7], [10, 2]);
    expect(await text(page, "#note")).toContain("G is on a wall");

    for (const cost of ["24", "none", "4", "6", "none", "17"]) {
      await page.keyboard.press("Control+z");
      expect(await figure(page, "Cost")).toBe(cost);
    }
    await expectUsable(page);
  });

  test("lists code that gives the figures on screen, under every kind of rule", async () => {
    const page = await openDemo("routes/");
    const costs = [];
    const check = async (name = "Cost") => {
      costs.push(Number(await runListing(page)));
      expect(Number(await figure(page, name))).toBe(costs.at(-1));
    };
    await check();
    await page.getByLabel("Diagonals").selectOption("always");
    await page.getByLabel("Diagonal cost").selectOption("1");
    await check();
    await page.getByLabel("Diagonals").selectOption("None");
    await check();
    await page.getByLabel("Unit size").fill("2");
    await page.getByLabel("Search").selectOption("Approximate");
    await check();
    expect(await text(page, "#note")).toContain("the exact route");
    await choose(page, "Crowd");
    await page.getByLabel("Tiles").selectOption("even-q");
    await check("Cost from S");
    expect(new Set(costs).size).toBe(costs.length);
    await choose(page, "Sight");
    expect(await runListing(page)).toBe(`${await figure(page, "Seen")} false`);
  });

  test("walks a crowd, and hides what a new wall covers", async () => {
    const { page, drag } = await openField();
    await choose(page, "Crowd");
    expect(await figure(page, "Reached")).toBe("200");
    const picture = () => page.locator("#board").evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await expect.poll(picture, { timeout: 60_000 }).not.toBe(before);
    await choose(page, "Sight");
    await page.getByLabel("Radius").fill("100");
    expect([await figure(page, "Seen"), await figure(page, "Sees G")]).toEqual(["200", "yes"]);
    await drag([10, 0], [10, 9]);
    expect([await figure(page, "Seen"), await figure(page, "Sees G")]).toEqual(["110", "no"]);
  });

  test("makes every kind of map with a route across it, up to 2048²", async () => {
    const page = await openDemo("routes/");
    for (const name of ["Blank", "Maze", "Caves", "Terrain"]) {
      const before = await text(page, "#code");
      await press(page, name);
      await expect.poll(() => text(page, "#code"), { timeout: 60_000 }).not.toBe(before);
      expect(Number(await figure(page, "Steps"))).toBeGreaterThan(0);
    }
    await page.getByLabel("New map").selectOption("2048×2048");
    await page.getByText("2048×2048 tiles").waitFor();
    expect(Number((await figure(page, "Steps")).replace(",", ""))).toBeGreaterThan(1500);
    await page.reload();
    await page.getByText("2048×2048 tiles").waitFor();
  });

  test("keeps work through a reload, and asks before a new map or another tab takes it", async () => {
    const { page, drag } = await openField();
    await drag([10, 9], [10, 4]);
    await choose(page, "Portal");
    await drag([3, 1], [15, 1]);
    await page.getByLabel("Tiles").selectOption("odd-r");
    const code = await text(page, "#code");
    expect(await asksBeforeLeaving(page)).toBe(false);
    await page.reload();
    await ready(page);
    expect(await text(page, "#code")).toBe(code);
    await page.getByLabel("New map").selectOption("512×512");
    await press(page, "Cancel");
    await page.setInputFiles("#files", file("field.csv", FIELD));
    await press(page, "Cancel");
    expect(await text(page, "#code")).toBe(code);
    expect(await page.getByLabel("New map").inputValue()).toBe("72×32");

    const other = await page.context().newPage();
    await other.goto(page.url());
    await ready(other);
    await press(other, "Maze");
    await press(other, "Replace it");
    await other.getByText("72×32 tiles").waitFor();
    expect(await asksBeforeLeaving(other)).toBe(false);
    expect(await asksBeforeLeaving(page)).toBe(true);
    await expectOnScreen(page, "#unkept");
  });

  test("starts afresh, and says so, when what was kept is damaged", async () => {
    const page = await openDemo("routes/", { initScript: `localStorage.setItem("tilesim routes", '{"version":1,"grid":"AAAA"}')` });
    expect(await page.getByRole("alert").textContent()).toContain("cannot be read");
    expect(Number(await figure(page, "Cost"))).toBeGreaterThan(0);
  });

  test("opens Tiled, LDtk and PNG files, and dims the old map beside an error", async () => {
    const page = await openDemo("routes/");
    await openMap(page, "24×16", file("village.tmx", readFileSync(projectPath("samples/maps/village.tmx"))));
    expect(await figure(page, "Cost")).toBe("25.4");

    await page.setInputFiles("#files", file("gap.csv", FIELD.replace("1,1,1", "1,,1")));
    await page.getByText("no cost: empty, first at 1,0").waitFor();

    const layer = `<layer name="&lt;b>" width="4" height="2"><data encoding="csv">0,1,0,0,0,0,0,0</data></layer>`;
    const shape = `orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8" tilewidth="16" tileheight="16"`;
    const map = `<map ${shape} width="4" height="2"><tileset firstgid="1" source="../sets/a.tsx"/>${layer}</map>`;
    await page.setInputFiles("#files", file("hexes.tmx", map));
    await page.getByText("Open or drop that file too.").waitFor();
    expect(await page.locator(".stale").count()).toBe(3);
    await openMap(page, "4×2", file("a.tsx", `<tileset name="a" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>`));
    expect(await page.locator(".stale, [role=alert]:visible").count()).toBe(0);
    expect(await page.getByLabel("Tiles").inputValue()).toBe("even-q");

    const level = (identifier, intGridCsv) => {
      const size = { __cWid: intGridCsv.length, __cHei: 1, __gridSize: 8, pxWid: 8 * intGridCsv.length, pxHei: 8 };
      return { identifier, ...size, layerInstances: [{ __identifier: "Walls", __type: "IntGrid", layerDefUid: 1, ...size, intGridCsv }] };
    };
    const project = { jsonVersion: "1.5.3", defs: { layers: [] }, levels: [level("One", [0, 0, 0]), level("Two", [1, 0, 0, 0, 0])] };
    await openMap(page, "3×1", file("game.ldtk", JSON.stringify(project)));
    await page.getByLabel("Level").selectOption("Two");
    await page.getByText("5×1 tiles").waitFor();
    expect(await figure(page, "Cost")).toBe("3");
    await page.fill("#costs", "empty=2, *=0");
    await page.keyboard.press("Enter");
    await expect.poll(() => figure(page, "Cost"), { timeout: 60_000 }).toBe("6");
    await page.getByLabel("Level").selectOption("One");
    await page.getByText("3×1 tiles").waitFor();
    expect(await figure(page, "Cost")).toBe("4");

    const picture = [...encode({ width: 6, height: 1, channels: 1, data: Uint8Array.of(0, 255, 255, 255, 255, 255) })];
    await page.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "plan.png"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, picture);
    await page.getByText("6×1 tiles").waitFor();
    expect(await figure(page, "Cost")).toBe("4");
    expect(await text(page, "#values")).toContain("These costs are a guess.");
    await page.locator("#costs").fill("0=0");
    await page.keyboard.press("Enter");
    await page.getByText("the costs leave out values").waitFor();
    await page.locator("#costs").fill("0=0, *=5");
    await page.keyboard.press("Enter");
    await expect.poll(() => figure(page, "Cost"), { timeout: 60_000 }).toBe("20");
    expect(await page.locator(".stale, [role=alert]:visible").count()).toBe(0);
  });

  test("guesses walls, not heights, for a drawing with soft edges and for a sparse layer of tiles", async () => {
    const page = await openDemo("routes/");
    const sparse = (width, ground) => Array.from({ length: width * 10 }, (_, tile) => (tile < 40 ? tile * 5 : ground));
    const plan = encode({ width: 40, height: 10, channels: 1, data: Uint8Array.from(sparse(40, 255)) });
    await openMap(page, "40×10", file("plan.png", plan));
    expect(await page.inputValue("#costs")).toBe("0-127=0, *=1");
    await openMap(
      page,
      "20×10",
      file(
        "trees.csv",
        sparse(20, -1)
          .join()
          .replace(/((?:[^,]+,){19}[^,]+),/g, "$1\n"),
      ),
    );
    expect(await page.inputValue("#costs")).toBe("empty=1, *=0");
  });

  test("keeps typed costs, the ends and the file's panel until another map replaces them", async () => {
    const { page, at } = await openField();
    const expectCost = (cost) => expect.poll(() => figure(page, "Cost"), { timeout: 60_000 }).toBe(cost);
    const panel = async () => [await page.isVisible("#opened"), await page.inputValue("#file"), await page.inputValue("#costs")];
    await page.fill("#costs", "*=3");
    await page.mouse.click(...at(10, 7));
    await expectCost("51");

    await page.fill("#costs", "*=x");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").waitFor();
    await page.locator("#board").press("Enter");
    expect(await page.locator(".stale, [role=alert]:visible").count()).toBe(0);
    expect(await panel()).toEqual([true, "field.csv", "*=3"]);
    for (const name of ["other.csv", "third.csv"]) {
      await page.setInputFiles("#files", file(name, FIELD));
      await page.locator("#file", { hasText: name }).waitFor();
    }
    await expect.poll(() => page.locator("dialog.question").count(), { timeout: 60_000 }).toBe(1);
    expect(await text(page, "#file")).toBe("third.csv");
    await press(page, "Cancel");
    await expect.poll(panel, { timeout: 60_000 }).toEqual([true, "field.csv", "*=3"]);
    await press(page, "Undo");

    await page.setInputFiles("#files", file("notes.doc", "notes"));
    await page.getByRole("alert").waitFor();
    await page.getByLabel("Diagonals").selectOption("None");
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("says what to do about a dropped folder", async () => {
    const page = await openDemo("routes/");
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [projectPath("samples/maps")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    expect(await page.getByRole("alert").textContent()).toContain("maps cannot be read. If it is a folder");
  });

  test("takes keys after a click on any control, but not from a field of text", async () => {
    const { page } = await openField({ device: DESKTOP });
    await press(page, "Zoom in");
    await page.getByLabel("Cost to paint").click();
    await page.getByLabel("Cost to paint").fill("5");
    await choose(page, "Erase");
    for (const key of ["ArrowRight", "ArrowRight", "g", "ArrowLeft", "2", "Enter"]) await page.keyboard.press(key);
    expect(await text(page, "#place")).toBe("2, 7: cost 5");
    expect(await figure(page, "Cost")).toBe("2.8");
    await page.locator("pre").press("ArrowRight");
    expect(await text(page, "#place")).toBe("2, 7: cost 5");
    await page.locator("#costs").pressSequentially("1=s");
    expect(await figure(page, "Cost")).toBe("2.8");
    expect(await page.getByRole("radio", { name: "Cost" }).isChecked()).toBe(true);
  });

  test.each(SMALL_PHONES)("keeps the map, tools and figures in view, and pinches without painting, at $viewport", async (device) => {
    const { page, at } = await openField({ device });
    const always = ["#board", "#tools > *", "#figures dd", "#note", "nav a"];
    for (const control of ["[name=mode]", "[name=unitSize]", "#scenes button", "#download"]) {
      await page.locator(control).first().scrollIntoViewIfNeeded();
      await expectOnScreen(page, ...always, control);
    }
    await expectUsable(page);
    await page.touchscreen.tap(...at(10, 7));
    expect(await figure(page, "Cost")).toBe("17.8");
    await press(page, "Undo");

    const ground = () => nextFrame(page).then(() => page.locator("#ground").evaluate((canvas) => canvas.toDataURL()));
    const whole = await ground();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...columns) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: columns.map((x, id) => ({ id, x: at(x, 7)[0], y: at(x, 7)[1] })) });
    const pinch = async () => {
      await touch("touchStart", 8);
      await touch("touchStart", 8, 11);
      await touch("touchMove", 5, 14);
      await touch("touchEnd");
    };
    await pinch();
    expect(await figure(page, "Cost")).toBe("17");
    expect(await ground()).not.toBe(whole);
    await choose(page, "Portal");
    await page.touchscreen.tap(...at(10, 3));
    await pinch();
    expect(await text(page, "#note")).toBe("Now press the portal's other end.");
  });
});
