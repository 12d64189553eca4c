// The Cards page keeps work, says what is so and what it costs, takes taps where they were aimed, and fits small phones.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseCardSet, STARTER_SET } from "../../src/games/cards/index.js";
import { projectPath } from "../helpers.js";
import { DESKTOP, describeInBrowser, expectOnScreen, SMALL_PHONES } from "./browser.js";
import { expectUsable, openDemo } from "./site.js";

const LUA = `
  cards.guard = { name = "Guard", type = CardType.SOLDIER, cost_initiative = 0.7, attack = { SOFT = "d2[0,1]" }, defense = "d6" }
  cards.gun = { name = "Gun", type = CardType.WEAPON, attack = { SOFT = "d2[7,8]" } }
  rules = { base_initiative = 3.7 }
  decks = { mine = { "guard", "guard", "gun", "guard" } }`;
const play = (zone) => ({ type: "play", card: "guard", zone });
const END = { type: "end-turn" };
/** As version 1 stores a duel. It is the visitor's second turn, with two guards each. */
const KEPT = {
  version: 1,
  lua: LUA,
  decks: ["mine", "mine"],
  side: 0,
  seed: 0.5,
  commands: [play("BACK"), play("BACK"), END, play("FRONT"), play("BACK"), END],
};

async function open({ stored = {}, device = DESKTOP } = {}) {
  const entries = JSON.stringify(Object.entries(stored));
  const initScript = `if (location.host && !localStorage.seeded) {
    for (const [key, value] of ${entries}) localStorage["tilesim.cards." + key] = value;
    localStorage.seeded = 1;
  }`;
  const page = await openDemo("cards/", { device, initScript });
  await page.emulateMedia({ reducedMotion: "reduce" });
  const button = (name) => page.getByRole("button", { name }).first();
  const press = (name) => button(name).click();
  const text = (selector) => page.locator(selector).textContent();
  return { page, button, press, text, editor: page.getByLabel("Card file") };
}

const openDuel = (device = DESKTOP, duel = KEPT) => open({ stored: { lua: LUA, duel: JSON.stringify(duel) }, device });

describeInBrowser("the cards page", () => {
  test("writes deck changes into the Lua, the download and the next visit, and follows later edits", async () => {
    const { page, press, editor } = await open();
    const names = () => page.locator("#deck .name").allTextContents();
    for (const name of ["Duel the computer", "Later: Farmland", "Remove: Rifle, card 3", "Add to deck"]) await press(name);
    await page.reload();
    await page.locator("#deck li").first().waitFor();
    expect((await names()).slice(0, 3)).toEqual(["Recruit", "Farmland", "Worker"]);
    await press("Design cards");
    const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
    const lua = readFileSync(await download.path(), "utf8");
    const [farmland, recruit, , ...rest] = parseCardSet(STARTER_SET).decks.get("armour");
    expect(parseCardSet(lua).decks.get("armour")).toEqual([recruit, farmland, ...rest, "rifle"]);

    await editor.fill(`${lua}\ndecks.armour[1] = "officer"`);
    await press("Reset");
    await press("Cancel");
    await press("Duel the computer");
    expect((await names())[0]).toBe("Officer");
  });

  test("shares one draft between tabs", async () => {
    const { page, editor } = await open();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await editor.fill(LUA);
    await other.getByText("Changed in another tab").waitFor();
    await other.getByLabel("Card file").press("Control+End");
    await other.keyboard.type(" -- b");
    await expect.poll(() => editor.inputValue(), { timeout: 30_000 }).toBe(`${LUA} -- b`);
  });

  test("keeps a duel over a reload and another page, and asks before giving it up", async () => {
    const { page, press, text } = await openDuel();
    await press("Play this turn for me");
    await page.getByText(/Turn 3 of 20.*Pick a card/).waitFor();
    const [url, before] = [page.url(), [await text("#table"), await text("#log")]];
    for (const leave of [() => page.reload(), () => page.goto("about:blank").then(() => page.goto(url))]) {
      await leave();
      await page.getByText("Turn 3 of 20").waitFor();
      expect([await text("#table"), await text("#log")]).toEqual(before);
    }
    for (const name of ["New duel", "Cancel", "Design cards"]) await press(name);
    await page.getByLabel("Card file").fill(STARTER_SET);
    await press("Back to the duel");
    expect([await text("#table"), await page.getByText("The Lua has changed").isVisible()]).toEqual([before[0], true]);
    for (const name of ["New duel", "Give it up"]) await press(name);
    await page.getByText("Order your deck").waitFor();
    await page.reload();
    await page.getByText("Order your deck").waitFor();
  });

  test("asks before it is left when the browser keeps nothing", async () => {
    const initScript = "Storage.prototype.setItem = () => { throw new Error('full') }";
    const page = await openDemo("cards/", { initScript });
    const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    expect(await asks()).toBe(false);
    await page.getByLabel("Card file").fill(LUA);
    expect(await asks()).toBe(true);
  });

  test("with a typo in the draft, neither shows odds nor duels with other cards", async () => {
    const { page, button, press, text, editor } = await open({ stored: { lua: LUA.replace("CardType.WEAPON", "CardType.WAEPON") } });
    expect([await text("#kill"), await page.locator("#preview.stale").count()]).toEqual(["", 1]);
    await press("Duel the computer");
    expect([await text("#setup-problems"), await button("Start the duel").isDisabled()]).toEqual([expect.stringMatching(/WAEPON/), true]);
    await press("Line 3");
    await editor.fill(LUA);
    await press("Duel the computer");
    expect([await page.locator(".stale").count(), await button("Start the duel").isEnabled()]).toEqual([0, true]);
  });

  test("says which cards cannot be played, and that every duel ends at the turn limit", async () => {
    const sample = readFileSync(projectPath("samples/cards/war-economy.lua"), "utf8");
    const { page, press, text } = await open({ stored: { lua: `${sample}\nrules = {}\ndecks = { d = { "conscript", "carbine" } }` } });
    await press("Duel the computer");
    await page.getByText("Every duel ended at the turn limit").waitFor();
    expect(await text("#deck-warnings")).toMatch(/conscript can never be paid for.*base_initiative.*carbine can never be placed/);
  });

  test("shows prices and waste, and why a soldier cannot act", async () => {
    const { page, press, text } = await openDuel();
    const pick = (id) => page.locator(`#piece-${id}`).click();
    expect([await text("#waste"), await text("#attack-price")]).toEqual(["loses 3.7 initiative", "1 initiative each"]);
    await pick(1);
    await pick(4);
    expect(await text("#prompt")).toContain("Guard is shielded by the enemy's FRONT, so it takes range 2 to reach. Guard has range 1.");
    await press("Move to FRONT 2 initiative");
    await pick(1);
    expect(await text("#prompt")).toContain("Cannot move. Guard has already moved this turn.");
    await page.keyboard.press("Escape");
    await pick(2);
    await press("Move to SECOND 1 initiative");
    await pick(2);
    expect(await text("#prompt")).toContain("Cannot attack. That takes 1 initiative, and you have 0.7.");
  });

  test.each(SMALL_PHONES)("at $viewport.width×$viewport.height, shows what is being chosen and takes a double tap once", async (device) => {
    const { page, button, text, editor } = await openDuel(device);
    const doubleTap = async (control) => {
      const { x, y, width, height } = await control.boundingBox();
      const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
      await Promise.all([tap(), tap()]);
    };
    const buttons = () => page.locator("#actions button").evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const expectShown = async (...selectors) => {
      await page.locator(".shield").last().waitFor({ state: "detached" });
      await expectOnScreen(page, "#prompt", "#actions button", ".own .purse", ...selectors);
    };
    const places = await buttons();
    for (const card of [/^Guard.*initiative/, /^Gun/]) {
      await page.locator("#hand").getByRole("button", { name: card }).tap();
      await expectShown(".offered");
    }
    await page.keyboard.press("Escape");
    for (const id of [1, 3]) {
      await page.locator(`#piece-${id}`).tap();
      await expectShown(".offered");
    }
    expect(await buttons()).toEqual(places);
    await doubleTap(button(/^Attack$/));
    await expectShown();
    expect([await text("#prompt"), await buttons()]).toEqual([expect.stringMatching(/^Turn 2 of 20. Pick.*You failed/), places]);
    await doubleTap(button("End turn"));
    await page.getByText(/Turn \d of 20.*Pick a card/).waitFor();
    expect(await text("#prompt")).toMatch(/^Turn 3/);
    await expectUsable(page);

    await button("Design cards").tap();
    await editor.tap();
    await expectOnScreen(page, "#brief-odds strong");
    await page.keyboard.type("?");
    await expectOnScreen(page, "#brief-error");
  });
});
