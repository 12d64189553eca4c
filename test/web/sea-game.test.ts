import { expect, test } from "vitest";
import { loadSeaWorld } from "../../src/games/sea/index.js";
import { engine, PLAYER, pointOf, range, SHIP, tileOf, tilesApart } from "../games/sea/worlds.js";
import { describeInBrowser, expectOnScreen, SMALL_PHONES } from "./browser.js";
import { besideShip, coarse, findGame, linger, press, reachTurn, resume, rivalInRange, STORAGE_KEY, textOf, turnOf } from "./sea-page.js";
import { expectUsable } from "./site.js";

const stored = (page) => page.evaluate((key) => localStorage[key], STORAGE_KEY);
const warnsOnUnload = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

describeInBrowser("the sea game", () => {
  test("asks before it loses turns or replaces another save, and keys work after any control", async () => {
    using world = await findGame(({ turn }) => turn === 1);
    const page = await resume(world);
    expect([await warnsOnUnload(page), await page.locator("#seed").inputValue()]).toEqual([false, world.settings.seed]);
    await press(page, "Wait");
    await reachTurn(page, 2);
    expect(await warnsOnUnload(page)).toBe(true);
    await press(page, "Leave");
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.keyboard.press("Space");
    await reachTurn(page, 3);
    await press(page, "Save");
    await page.keyboard.press("Space");
    await reachTurn(page, 4);
    expect(await page.getByText("Saved in this browser").count()).toBe(1);

    await page.evaluate((key) => localStorage.setItem(key, btoa("from another tab")), STORAGE_KEY);
    await press(page, "Leave");
    await press(page, "Save and leave");
    await page.getByText("Replace it?").waitFor();
    await press(page, "Cancel");
    expect([await stored(page), await page.locator("#game").isVisible()]).toEqual([btoa("from another tab"), true]);
    await press(page, "Leave");
    await press(page, "Leave without saving");
    await press(page, "Resume saved game");
    await page.getByRole("alert").getByText("not a sea world save").waitFor();
    await press(page, "Play");
    await page.locator("#game").waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a held Space leaves the result on show, a lost game cannot be saved, and Play again keeps the seed", async () => {
    using world = await findGame(
      (world) => world.players[0].hull < 8 && world.players.some(({ order }) => order.target === world.unitCount),
    );
    const page = await resume(world);
    const [before, result] = [await stored(page), page.getByRole("heading", { name: "You were sunk" })];
    // A key that is pressed again without being let go repeats.
    while (!(await result.isVisible())) await page.keyboard.down("Space");
    await linger(page);
    await page.keyboard.down("Space");
    await page.keyboard.up("Space");
    await linger(page);
    expect(await page.getByRole("dialog").textContent()).toMatch(/sent you to the bottom, on turn \d+/);
    await page.keyboard.press("Escape");
    expect([await page.locator("#save").isDisabled(), await stored(page), await warnsOnUnload(page)]).toEqual([true, before, false]);

    for (const name of ["Play again", "Another sea"]) {
      await page.evaluate(() => document.getElementById("result").showModal());
      await press(page, name);
      await page.waitForFunction((old) => document.getElementById("seed").value !== old, name === "Play again" ? "" : world.settings.seed);
      await page.getByText("Turn 0 ·").waitFor();
      const seed = await page.locator("#seed").inputValue();
      expect([new URL(page.url()).searchParams.get("seed"), seed === world.settings.seed]).toEqual([seed, name === "Play again"]);
    }
  });

  test("a gun fires the one shot whose odds it shows, beside the hull, the sails and the goal", async () => {
    const isLongFight = (world) =>
      world.units.hull[rivalInRange(world)] > 45 && world.players[0].tears > 0 && world.players[0].hull > 30 && world.players[0].ap === 0;
    using world = await findGame(isLongFight);
    const page = await resume(world);
    const { hull, tears } = world.players[0];
    const target = Number(await page.locator("#target").inputValue());
    const { odds } = world.preview(0, { type: "fire", target, gun: "broadside" });
    expect(await textOf(page, "broadside")).toContain(`12 AP\n${Math.round(100 * odds.hit)}% hit`);
    expect(await textOf(page, "status")).toMatch(new RegExp(`${hull}/70.*${tears} sails? torn.*12 AP a turn.*costs ${4 + tears}`, "s"));
    expect(await page.locator("#game-legend").innerText()).toContain("rival");

    const goal = await textOf(page, "goal");
    await page.mouse.move(...(await besideShip(page, 2, 2)));
    expect([goal, await textOf(page, "goal")]).toEqual([expect.stringMatching(/^Outlast \d rivals? to win\. Rival \d is/), goal]);

    await page.locator("#target").click();
    await page.keyboard.press("Escape");
    await page.keyboard.press("b");
    await reachTurn(page, world.turn + 1);
    await linger(page);
    expect([await turnOf(page), (await textOf(page, "log")).match(/You (hit|miss)/g).length]).toEqual([world.turn + 1, 1]);
  });

  test("the guns stay on a rival when another comes nearer", async () => {
    const rivalsOf = (world) =>
      world
        .view(0)
        .units.filter((target) => world.units.kind[target] === PLAYER && world.preview(0, { type: "fire", target }).ok)
        .sort((a, b) => tilesApart(world, world.players[0], pointOf(world, a)) - tilesApart(world, world.players[0], pointOf(world, b)));
    using world = await findGame(async (world) => {
      const [target] = rivalsOf(world);
      if (target === undefined || world.players[0].ap < 0) return false;
      using copy = await loadSeaWorld(engine, world.save());
      copy.command(0, { type: "fire", target, shots: 1 });
      copy.step();
      return rivalsOf(copy).indexOf(target) > 0;
    });
    const page = await resume(world);
    await page.keyboard.press("f");
    await reachTurn(page, world.turn + 1);
    const { selectedIndex, value } = await page.locator("#target").evaluate(({ selectedIndex, value }) => ({ selectedIndex, value }));
    expect([selectedIndex > 0, Number(value)]).toEqual([true, rivalsOf(world)[0]]);
  });

  test("a voyage runs by itself until a rival comes in sight, and then goes on turn by turn", async () => {
    const seesRival = (world) => world.updateFor(0).units.filter(({ kind, hull }) => kind === PLAYER && hull > 0).length > 1;
    const setSail = (world) => world.command(0, { type: "sail", to: world.players[0].rumour });
    let meeting = 0;
    using world = await findGame(async (world) => {
      if (world.turn !== 12) return false;
      using copy = await loadSeaWorld(engine, world.save());
      const isQuiet = () => !seesRival(copy) && !copy.updateFor(0).events.some(({ type }) => type === "attack");
      for (setSail(copy); isQuiet() && copy.players[0].order.type === "sail"; ) meeting = copy.step().turn;
      return copy.turn > 14 && seesRival(copy) && copy.players[0].order.type === "sail";
    });
    setSail(world);
    const page = await resume(world);
    await press(page, "Go on");
    await reachTurn(page, meeting);
    await linger(page);
    expect([await turnOf(page), await textOf(page, "wait")]).toEqual([meeting, "Go on"]);
    await page.keyboard.press("Space");
    await reachTurn(page, meeting + 1);
  });

  test("a port is priced truthfully, and can be picked under a trader", async () => {
    const traderAt = (world, port) => (id) => world.units.kind[id] === SHIP && tileOf(world, pointOf(world, id)) === tileOf(world, port);
    const busyPort = (world) =>
      world.ports.find((port) => {
        const offsets = [port.x - world.players[0].x, port.y - world.players[0].y].map(Math.abs);
        return (
          Math.max(...offsets) <= 3 && tilesApart(world, port, world.players[0]) > 1 && world.view(0).units.some(traderAt(world, port))
        );
      });
    using world = await findGame((world) => busyPort(world)?.price > 10 && !busyPort(world).terrorised && world.turn < 8);
    const [port, ship] = [busyPort(world), world.players[0]];
    const page = await resume(world, coarse(SMALL_PHONES[1]));
    expect(await textOf(page, "places")).toMatch(new RegExp(`${port.price} gold · [23] tiles`));
    const place = await besideShip(page, port.x - ship.x, port.y - ship.y);
    await page.touchscreen.tap(...place);
    await page.getByText(`Port at ${port.price} gold:`).waitFor();
    expect(await turnOf(page)).toBe(world.turn);
    await page.touchscreen.tap(...place);
    await page.getByText(`Cargo is dear here: ${port.price} gold, in a range of 6 to 14.`).waitFor();
  });

  test.each(SMALL_PHONES)("shows the ship, the news and every order at once on $viewport.width×$viewport.height", async (phone) => {
    const canRepair = (world) => world.preview(0, { type: "trade", deal: "repair" }).ok;
    const isUnderFire = (world) => world.players.some(({ order }) => order.target === world.unitCount);
    using world = await findGame((world) => rivalInRange(world) && canRepair(world) && isUnderFire(world) && world.players[0].hull > 30);
    const page = await resume(world, coarse(phone));
    const places = () => Promise.all(["broadside", "repair", "wait"].map((id) => page.locator(`#${id}`).boundingBox()));
    const before = await places();
    await page.locator("#repair").tap();
    await page
      .locator("#log")
      .getByText(/Mended \d+ hull/)
      .waitFor();
    expect(await page.locator("#log > :last-child").textContent()).toMatch(/(hits|misses) you/);
    expect(await places()).toEqual(before);
    // The news lets taps through to the map, which hides it from a hit test.
    await page.addStyleTag({ content: "#log { pointer-events: auto }" });
    await expectOnScreen(page, "#log > :last-child", "#status p", "#hull-points", "#orders button", "#orders select", "#port-terms");
    for (const down of range(7)) {
      const place = await besideShip(page, 0, down - 3);
      expect(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).id, place)).toBe("sea");
    }
    await page.locator("#more").tap();
    await expectOnScreen(page, "#extras button", "#game-legend");
    await expectUsable(page);
    await page.locator("#save").tap();
    await page.getByText("Saved in this browser").waitFor();
    await expectOnScreen(page, "#log > :last-child");
  });
});
