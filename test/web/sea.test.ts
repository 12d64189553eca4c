import { expect, test } from "vitest";
import { createSeaWorld } from "../../src/games/sea/index.js";
import { createEngine } from "../../src/index.js";
import { describeInBrowser, PHONE } from "./browser.js";
import { expectUsable, openDemo } from "./site.js";

// Software WebGL pays for every pixel, so these screens are coarse.
const SMALL_DESKTOP = { viewport: { width: 760, height: 560 }, deviceScaleFactor: 0.25 };
const COARSE_PHONE = { ...PHONE, deviceScaleFactor: 0.25 };

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const turnOf = async (page) => Number(/Turn (\d+)/.exec(await page.locator("#readout").textContent())[1]);
const reachTurn = (page, turn) =>
  page.waitForFunction((turn) => Number(/\d+/.exec(document.getElementById("readout").textContent)) >= turn, turn);

describeInBrowser("the sea page", () => {
  test.each([true, false])("moves at once and reaches Node's hash (isolated: %s)", async (isolated) => {
    const page = await openDemo("?seed=tortuga&size=128", { isolated, device: SMALL_DESKTOP });
    await reachTurn(page, 1);
    await page.getByLabel("Size").selectOption("512");
    await page.getByText(/1,\d\d\d units/).waitFor();
    await press(page, "Show the whole world");
    await reachTurn(page, 2);
    await press(page, "Pause");
    expect(page.url()).toMatch(/\?seed=tortuga&size=512$/);

    using engine = await createEngine();
    const world = await createSeaWorld(engine, { seed: "tortuga", width: 512, height: 512, flocks: true });
    for (const turns = await turnOf(page); world.turn < turns; ) world.step();
    expect(await page.locator("#readout").textContent()).toContain(`hash ${world.hash()}`);
    await expectUsable(page);
  });

  test("is played by keys, saved, resumed and finished", async () => {
    const page = await openDemo("?size=128", { isolated: true, device: SMALL_DESKTOP });
    await press(page, "Play");
    await page.getByText("Pick a tile").waitFor();
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    expect(await page.locator("#course").textContent()).toBe("2 tiles, 1 turn");
    await page.keyboard.press("Enter");
    await reachTurn(page, 1);
    await press(page, "Save");
    const saved = Number(/turn (\d+)/.exec(await page.getByText("Saved in this browser").textContent())[1]);

    await page.reload();
    await press(page, "Resume saved game");
    await page.locator("#game").waitFor();
    expect(await turnOf(page)).toBe(saved);
    // The odds come and go as the autopilot fights, so the page notes them itself.
    await page.evaluate(() => {
      const gun = document.getElementById("light");
      const note = (records) => records.some(({ addedNodes }) => /\d+% hit/.test(addedNodes[0]?.data)) && gun.setAttribute("data-odds", "");
      new MutationObserver(note).observe(gun, { childList: true });
    });
    await press(page, "Autopilot");
    await page.getByRole("heading", { name: /You win|You were sunk/ }).waitFor();
    expect(await page.locator("#light[data-odds]").count()).toBe(1);
    await press(page, "Back to the open sea");
    await page.locator("#explore").waitFor();
  });

  test("is played by touch: one tap previews and a second sails", async () => {
    const page = await openDemo("?size=128", { device: COARSE_PHONE });
    await page.getByRole("button", { name: "Play", exact: true }).tap();
    await page.getByText("Pick a tile").waitFor();
    await page.touchscreen.tap(147, 290);
    await page.getByText(/^2 tiles/).waitFor();
    expect(await turnOf(page)).toBe(0);
    await page.touchscreen.tap(147, 290);
    await reachTurn(page, 1);
    await expectUsable(page);
  });

  test("explains a bad address, and a browser without WebGL2", async () => {
    const noWebGl = `const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "webgl2" ? null : getContext.call(this, kind); };`;
    const plain = await openDemo("", { initScript: noWebGl });
    expect(await plain.getByRole("alert").textContent()).toContain("needs WebGL2");
    const page = await openDemo("?size=<b>big</b>", { device: SMALL_DESKTOP });
    expect(await page.getByRole("alert").textContent()).toContain('from 32 to 4096, but is "<b>big</b>"');
  });
});
