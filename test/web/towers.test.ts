import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatLevel, LEVELS, parseLog, Replay } from "../../src/games/towers/index.js";
import { createEngine } from "../../src/index.js";
import { projectPath } from "../helpers.js";
import { DESKTOP, describeInBrowser, PHONE } from "./browser.js";
import { expectUsable, openDemo } from "./site.js";

const sample = (name: string) => projectPath("samples/towers/logs", name);
const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const press = (page, name: string | RegExp) => page.getByRole("button", { name }).click();
const shows = (page, selector: string, text: string | RegExp) => page.locator(selector, { hasText: text }).waitFor();
const picture = (page) => page.locator("#board").evaluate((canvas) => canvas.toDataURL());

/** Small enough to play through in a moment. */
const LANE = {
  version: 1,
  name: "<i>lane</i>",
  map: ["##########", "1........X", ".........#", ".........#"],
  money: 400,
  waves: [
    { delay: 5, groups: [{ count: 3 }] },
    { delay: 5, groups: [{ count: 3, creep: "flying" }] },
  ],
};

/** One click with a mouse, or two taps with a finger. */
async function buildAt(page, x: number, y: number, touch: boolean) {
  const board = page.locator("#board");
  const { width } = await board.boundingBox();
  const position = { x: ((x + 0.5) * width) / LANE.map[0].length, y: ((y + 0.5) * width) / LANE.map[0].length };
  if (!touch) return board.click({ position });
  await board.tap({ position });
  await shows(page, "#tile", `Tile ${x}.${y}`);
  await board.tap({ position });
}

async function downloaded(page, button: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "utf8");
}

describeInBrowser("the towers page", () => {
  test.each([
    { isolated: true, device: DESKTOP },
    { isolated: false, device: PHONE },
  ])("plays a level through, and its log replays exactly in Node (isolated: $isolated)", async (options) => {
    const page = await openDemo("towers/", options);
    await page.getByLabel("Open file").setInputFiles(file("lane.json", JSON.stringify(LANE)));
    await shows(page, "#money", "400");
    expect(await page.locator("#level option:checked").textContent()).toBe("<i>lane</i>");

    await buildAt(page, 3, 2, options.device === PHONE);
    await shows(page, "#money", "340");
    await buildAt(page, 8, 1, options.device === PHONE);
    await shows(page, "#tile", /would seal/);
    for (const key of ["ArrowDown", "2", "Enter", "s", "1", "Enter"]) await page.locator("#board").press(key);
    await press(page, "Upgrade for 50");
    await shows(page, "#tile", "Rank 2 basic tower on 8.2");
    const plain = await picture(page);
    await page.getByLabel("Weight map").check();
    await expect.poll(() => picture(page), { timeout: 60_000 }).not.toBe(plain);
    await expectUsable(page);

    await press(page, "Call wave");
    await press(page, "Let the bot play");
    await page.getByLabel("Speed").selectOption("100");
    await shows(page, "#verdict", "Won, with");

    const [logged] = parseLog(await downloaded(page, "Download log")).games;
    const replay = new Replay(await createEngine(), JSON.parse(await downloaded(page, "Download level")), logged);
    replay.seek(Infinity);
    expect(replay).toMatchObject({ sameLevel: true, differences: [], game: { outcome: "won" } });
    expect(logged.events.map(({ type }) => type)).toEqual(expect.arrayContaining(["sell", "upgrade", "call-wave", "speed"]));
    await shows(page, "#money", new RegExp(`^${replay.game.money}$`));

    await press(page, "See how it went");
    await shows(page, "#replay-verdict", "replays exactly");
    await shows(page, "#run", "Play");
    await page.getByLabel("Time in the replay").fill("1");
    await shows(page, "#wave", "1/2");
    await expectUsable(page);
    await press(page, "Play from here");
    await press(page, /^Play$/);
    await shows(page, "#verdict", "Won, with");
  });

  test("scrubs through dropped logs, and explains bad files and addresses", async () => {
    const page = await openDemo("towers/?level=<b>moon");
    await shows(page, ".message", 'There is no level "<b>moon"');
    const open = (files) => page.getByLabel("Open file").setInputFiles(files);
    await open(file("broken.json", formatLevel(LEVELS.ridge).replace('"count"', '"cuont"')));
    await shows(page, ".message", /broken.json:\d+: waves\[0\].groups\[0\].cuont/);
    await open(file("notes.txt", "Buy milk"));
    await shows(page, ".message", "notes.txt is neither a level");

    await open([sample("ridge-v1.log"), sample("ridge-v1.json")]);
    await shows(page, "#replay-verdict", "replays exactly");
    await page.getByLabel("Time in the replay").press("End");
    await shows(page, "#coming", "won");

    const text = readFileSync(sample("other-game.log"), "utf8").replace("screenshot", "<img src=x>");
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "Ada.log"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, text);
    await shows(page, "#findings", 'Line 13: unknown event "<img src=x>"');
    await page.getByLabel("Correct the game").check();
    await page.getByLabel("Time in the replay").press("End");
    await shows(page, "#lives", "18");
    await page.locator("#game").selectOption({ index: 1 });
    await shows(page, "#findings", /Line 20.*Resync removed/);

    await press(page, "Leave replay");
    await press(page, "Random level");
    expect(page.url()).toMatch(/towers\/\?seed=\d+$/);
    const level = await downloaded(page, "Download level");
    await page.reload();
    await page.waitForSelector("body[data-ready]");
    expect(await downloaded(page, "Download level")).toBe(level);
  });
});
