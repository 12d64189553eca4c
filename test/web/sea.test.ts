import { expect, test } from "vitest";
import { createSeaWorld } from "../../src/games/sea/index.js";
import { createEngine } from "../../src/index.js";
import { describeInBrowser, expectOnScreen, SMALL_PHONES } from "./browser.js";
import { besideShip, coarse, press, reachTurn, SMALL_DESKTOP, textOf, turnOf } from "./sea-page.js";
import { expectUsable, openDemo } from "./site.js";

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
    expect(await textOf(page, "course")).toMatch(/^1 tile, [46] AP, 1 turn$/);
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

  test.each(SMALL_PHONES)("is played by touch on $viewport.width×$viewport.height: one tap previews and a second sails", async (phone) => {
    const page = await openDemo("?size=32", { device: coarse(phone) });
    await expectOnScreen(page, "#play", "#seed", "#legend", "#readout", "#zoom");
    await page.getByRole("button", { name: "Play", exact: true }).tap();
    await page.getByText("Pick a tile").waitFor();
    const west = await besideShip(page, -1, 0);
    await page.touchscreen.tap(...west);
    await page.getByText(/^1 tile, /).waitFor();
    expect(await turnOf(page)).toBe(0);
    await page.touchscreen.tap(...west);
    await reachTurn(page, 1);
  });

  test("explains a bad address, and a browser without WebGL2", async () => {
    const noWebGl = `const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "webgl2" ? null : getContext.call(this, kind); };`;
    const plain = await openDemo("", { initScript: noWebGl });
    expect(await plain.getByRole("alert").textContent()).toContain("needs WebGL2");
    const page = await openDemo("?size=<b>big</b>", { device: SMALL_DESKTOP });
    expect(await page.getByRole("alert").textContent()).toContain('from 32 to 4096, but is "<b>big</b>"');
    await page.getByLabel("Size").selectOption("128");
    await page.getByRole("alert").waitFor({ state: "hidden" });
    await page.evaluate(() => document.getElementById("sea").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    await page.locator("#readout.stale").waitFor();
    expect(await page.getByRole("alert").textContent()).toContain("took the graphics away");
  });
});
