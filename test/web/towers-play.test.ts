import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  adjustLevel,
  formatLevel,
  formatLog,
  generateLevel,
  HEX_LEVELS,
  LEVELS,
  parseLog,
  TowersBot,
  TowersGame,
} from "../../src/games/towers/index.js";
import { engine } from "../games/towers/fixtures.js";
import { describeInBrowser, expectOnScreen, SMALL_PHONES } from "./browser.js";
import { expectUsable, openDemo } from "./site.js";
import { buildAt, downloaded, file, LANE, placeOf, press, replayOfDownload, sample, shows } from "./towers-page.js";

const open = (page, ...files) => page.getByLabel("Open file").setInputFiles(files);
const levelName = (page) => page.locator("#level option:checked").textContent();
const wouldWarn = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

function logOf(level, play = (game) => new TowersBot(game).play()) {
  const game = new TowersGame(engine, level);
  play(game);
  return file("game.log", formatLog(game, { player: "Ada", date: new Date() }));
}

describeInBrowser("the towers page", () => {
  test("asks before a game is left, and keeps its log", async () => {
    const page = await openDemo("towers/");
    expect(await wouldWarn(page)).toBe(false);
    await page.getByLabel("Your name").fill("Ben");
    await buildAt(page, LEVELS.ridge, 3, 1);
    await shows(page, "#money", "190");
    expect(await wouldWarn(page)).toBe(true);
    const ways = [
      () => press(page, "Random level"),
      () => page.locator("#level").selectOption("siege"),
      () => open(page, file("lane.json", JSON.stringify(LANE))),
    ];
    for (const leave of ways) {
      await leave();
      await press(page, "Cancel");
      await expect.poll(() => levelName(page)).toBe("ridge");
      await shows(page, "#money", "190");
    }
    await page.locator("#level").selectOption("meadow");
    await press(page, "Leave the game");
    await shows(page, "#about", LEVELS.meadow.description);
    expect(await wouldWarn(page)).toBe(true);
    expect(parseLog(await downloaded(page, "Download all")).games).toMatchObject([{ level: "ridge", player: "Ben" }]);
    expect(await wouldWarn(page)).toBe(false);

    await press(page, "Replay earlier");
    await press(page, "Play from here");
    await shows(page, "#money", "190");
    await page.reload();
    await expect.poll(() => page.getByLabel("Your name").inputValue(), { timeout: 60_000 }).toBe("Ben");
  });

  test("finds a log's level by its name and hash, or refuses it", async () => {
    const page = await openDemo("towers/");
    for (const level of [generateLevel({ seed: 2, hex: "odd-q" }), generateLevel({ seed: 1 })]) {
      await open(page, logOf(level));
      await expect.poll(() => levelName(page), { timeout: 60_000 }).toBe(level.name);
      await shows(page, "#replay-verdict", /replays exactly: ([1-9]\d*) of \1/);
    }
    await page.getByLabel("Time in the replay").press("End");
    await shows(page, "#coming", "lost in wave 9");

    const strangers = [generateLevel({ seed: 1, waves: 2 }), adjustLevel(LEVELS.ridge, { money: 999 })];
    for (const level of strangers) {
      await open(page, logOf(level));
      await shows(page, ".message", `game.log was played on "${level.name}", and no level here has its hash`);
      await page.locator("#replay-result.stale").waitFor();
    }
    await open(page, logOf(strangers[1]), file("ridge.json", formatLevel(LEVELS.ridge)));
    await shows(page, "#replay-verdict", "The level has changed since");
    await page.locator("#replay-result:not(.stale)").waitFor();
    await open(
      page,
      logOf(LEVELS.siege, (game) => game.step(40)),
    );
    await shows(page, "#replay-verdict", /^Played by Ada. The log stops before its first checkpoint.$/);

    for (const goOn of [() => press(page, "Leave replay"), () => page.keyboard.press("2"), () => page.locator("#board").click()]) {
      await open(page, file("mill.log", "mill start; 11/05/2026 14:02:51;\n"));
      await shows(page, ".message", "no level here has that name");
      await goOn();
      await page.locator(".message").waitFor({ state: "hidden" });
    }
  });

  test("blames the wave that took the last life, and starts the next game at 1×", async () => {
    const page = await openDemo("towers/");
    const waves = [
      { delay: 0, groups: [{ count: 1 }] },
      { delay: 1, groups: [{ count: 1, creep: "armoured" }] },
    ];
    await open(page, file("lane.json", JSON.stringify({ ...LANE, lives: 1, waves })));
    await shows(page, "#money", "400");
    await page.getByLabel("Speed").selectOption("100");
    await press(page, "Start");
    await shows(page, "#verdict", "Lost in wave 1");
    await shows(page, "#wave", "2/2");
    await shows(page, "#tile", "The game is over.");
    await page.getByRole("button", { name: "Play again" }).dblclick();
    await shows(page, "#earlier-count", "1");
    expect([await page.getByLabel("Speed").inputValue(), await page.textContent("#money")]).toEqual(["1", "400"]);
  });

  test("writes a log that replays after playing on from a corrected one", async () => {
    const page = await openDemo("towers/");
    const richer = readFileSync(sample("other-game.log"), "utf8").replaceAll("; 250;", "; 900;");
    await page.getByLabel("Your name").fill("Ben");
    await open(page, file("Ada.log", richer));
    await page.getByLabel("Correct the game").check();
    await page.getByLabel("Time in the replay").fill("40");
    await press(page, "Play from here");
    await press(page, "Play on");
    await press(page, "Call wave");
    await page.getByLabel("Speed").selectOption("100");
    await shows(page, "#verdict", "Lost");
    const { logged, replay } = await replayOfDownload(page);
    expect([logged.player, replay.differences, replay.game.towers.length > 0]).toEqual(["Ada + Ben", [], true]);
  });

  test("sends keys to the marked tile, whichever control was clicked last", async () => {
    const page = await openDemo("towers/");
    await buildAt(page, LEVELS.ridge, 3, 1);
    await buildAt(page, LEVELS.ridge, 5, 1);
    await page.locator("#board").hover(await placeOf(page, LEVELS.ridge, 3, 1));
    await shows(page, "#tile", "tower on 3.1");
    await page.keyboard.press("s");
    expect((await replayOfDownload(page)).replay.game.towers).toMatchObject([{ x: 5, y: 1 }]);

    // Calling a wave starts the game, and each Space turns that round.
    const labels = ["Pause", /Start|Play/];
    for (const control of ["#call", "#palette button:last-child", "#show-weights", "#download-level"]) {
      await page.click(control);
      await shows(page, "#run", labels[0]);
      await page.keyboard.press(" ");
      await shows(page, "#run", labels.reverse()[0]);
    }
    await shows(page, "#wave", "1/10");
    await shows(page, "#weight-key", "creep health");

    await page.keyboard.press("b");
    await shows(page, "#tile", "Press Take over");
    await press(page, "Take over");
    await page.getByLabel("Your name").pressSequentially("Ben B");
    await shows(page, "#bot", "Let the bot play");
    expect((await replayOfDownload(page)).logged.player).toBe("Ben B + bot");
  });

  test.each(SMALL_PHONES)("keeps the game on a screen of $viewport.width × $viewport.height", async (device) => {
    const game = [".standing", "#board", "#palette button", "#tile", "#buy", "#sell", "#run", "#call", "#bot"];
    const page = await openDemo("towers/", { device });
    for (const [name, level] of Object.entries({ ...LEVELS, ...HEX_LEVELS })) {
      await page.locator("#level").scrollIntoViewIfNeeded();
      await page.locator("#level").selectOption(name);
      await shows(page, "#wave", `0/${level.waves.length}`);
      await shows(page, "#about", level.description);
      await expectOnScreen(page, ...game, "#about");
      await expectUsable(page);
    }
    await page.locator("#board").tap(await placeOf(page, HEX_LEVELS.hive, 0, 0));
    await shows(page, "#tile", "open ground only");
    await expectOnScreen(page, ...game);

    await page.locator("#board").tap(await placeOf(page, HEX_LEVELS.hive, 3, 7));
    await page.locator("#buy:enabled").waitFor();
    // A double tap builds, and does not go on to upgrade.
    await page.locator("#buy").dblclick();
    await shows(page, "#tile", "Rank 1 basic tower on 3.7");
    await page.locator(".shield").waitFor({ state: "detached" });
    await expectOnScreen(page, ...game);

    await open(page, logOf(LEVELS.meadow));
    await shows(page, "#replay-verdict", "replays exactly");
    await expectOnScreen(page, "#board", "#time", "#run", "#replay-verdict");
  });
});
