import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatLevel, HEX_LEVELS, LEVELS, parseLog, Replay } from "../../src/games/towers/index.js";
import { createEngine } from "../../src/index.js";
import { DESKTOP, describeInBrowser, PHONE } from "./browser.js";
import { expectUsable, openDemo } from "./site.js";
import { buildAt, downloaded, file, LANE, picture, press, replayOfDownload, sample, shows } from "./towers-page.js";

describeInBrowser("the towers page", () => {
  test.each([
    { isolated: true, device: DESKTOP },
    { isolated: false, device: PHONE },
  ])("plays a level through, and its log replays exactly in Node (isolated: $isolated)", async (options) => {
    const page = await openDemo("towers/", options);
    await page.getByLabel("Open file").setInputFiles(file("lane.json", JSON.stringify(LANE)));
    await shows(page, "#money", "400");
    expect(await page.locator("#level option:checked").textContent()).toBe("<i>lane</i>");

    await buildAt(page, LANE, 3, 2, options.device === PHONE);
    await shows(page, "#money", "340");
    await buildAt(page, LANE, 8, 1, options.device === PHONE);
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
    await page.getByLabel("Speed").selectOption("100");
    await shows(page, "#run", "Play");
    await page.getByLabel("Time in the replay").fill("1");
    await shows(page, "#wave", "1/2");
    await expectUsable(page);
    await press(page, "Play from here");
    await page.getByLabel("Speed").selectOption("100");
    await press(page, /^Play$/);
    await shows(page, "#verdict", "Won, with");
  });

  test.each(Object.entries(HEX_LEVELS))("builds on the hex under the mouse in %s, and logs it", async (name, level) => {
    const page = await openDemo(`towers/?level=${name}`);
    await shows(page, "#about", level.description);
    const tiles = [
      { x: 4, y: 5 },
      { x: 5, y: 4 },
      { x: 15, y: 8 },
    ];
    for (const { x, y } of tiles) await buildAt(page, level, x, y);
    await press(page, "Let the bot play");
    await page.getByLabel("Speed").selectOption("100");
    await shows(page, "#wave", /^[3-9]/);
    await press(page, "Take over");
    const { replay } = await replayOfDownload(page);
    expect(replay).toMatchObject({ sameLevel: true, differences: [] });
    expect(replay.game.events.slice(0, 3)).toMatchObject(tiles);

    await press(page, "Random hexes");
    await press(page, "Leave the game");
    await page.waitForURL(/seed=\d+&hex=odd-r$/);
    const again = await openDemo(`towers/${new URL(page.url()).search}`);
    expect(await downloaded(again, "Download level")).toBe(await downloaded(page, "Download level"));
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
    await page.waitForURL(/towers\/\?seed=\d+$/);
    const level = await downloaded(page, "Download level");
    await page.reload();
    await page.waitForSelector("body[data-ready]");
    expect(await downloaded(page, "Download level")).toBe(level);
  });
});
