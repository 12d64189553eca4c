import { expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { DESKTOP, describeInBrowser, PHONE } from "./browser.js";
import { expectUsable, openDemo } from "./site.js";

const MARKUP = "<img src=x>";

/** One sure kill wins: the enemy's only soldier stands unarmed. */
const SKIRMISH = `
  cards.hero = { name = "${MARKUP}", type = CardType.SOLDIER, allowed_zones = { Zone.FRONT } }
  cards.gun = { name = "Gun", type = CardType.WEAPON, attack = { [TargetsTypes.SOFT] = "d2[7,8]" } }
  cards.jet = { name = "Jet", type = CardType.PLANE, cost_production = 99 }
  decks = { mine = { "jet", "gun", "hero" }, theirs = { "hero" } }`;

describeInBrowser("the cards page", () => {
  test.each([
    { isolated: true, device: DESKTOP, press: (control) => control.press("Enter") },
    { isolated: false, device: PHONE, press: (control) => control.tap() },
  ])("follows edits, orders a deck and plays duels to their end (isolated: $isolated)", async ({ press, ...options }) => {
    const page = await openDemo("cards/", options);
    await page.emulateMedia({ reducedMotion: "reduce" });
    const button = (name) => page.getByRole("button", { name }).first();
    const text = (selector) => page.locator(selector).textContent();
    const editor = page.getByLabel("Card file");
    const starter = await editor.inputValue();

    expect(await text("#kill")).toBe("85.9%");
    await page.locator("#defender").selectOption("tank");
    expect([await text("#kill"), await text("#attackers")]).toEqual(["28.1%", expect.stringMatching(/6\.8% lost.*5\.4% lost/)]);
    await editor.fill(starter.replace('"d8", count = 3', '"d8", count = 1'));
    expect([await text("#kill"), await text("#legend")]).toEqual(["86.2%", expect.stringContaining("Defence, mean 4.5")]);
    await editor.fill(starter.replace("d6[0..5]", "d6[0..6]"));
    expect(await text("#problems")).toMatch(/^Line 15cards.rifle.attack.SOFT.dice: .*the list has 7/);
    await press(button("Line 15"));
    await page.locator(".line.error", { hasText: "d6[0..6]" }).waitFor();
    await expectUsable(page);

    await editor.fill(SKIRMISH);
    await press(button("Duel the computer"));
    await page.getByLabel("Computer's deck").selectOption("theirs");
    await press(button("Later: Jet"));
    expect(await page.locator("#deck .name").allTextContents()).toEqual(["Gun", "Jet", MARKUP]);
    await page.getByLabel("I go first").uncheck();
    await expectUsable(page);
    await press(button("Start the duel"));
    await page.getByText("Pick a card from your hand").waitFor();
    for (const name of [/^<img.*initiative/, "Play in FRONT", /^Jet/]) await press(button(name));
    expect(await text("#prompt")).toContain("That takes 99 production, and you have 3.");
    await press(button(/^Gun/));
    for (const piece of [".own .piece", ".own .piece", ".enemy .piece"]) await press(page.locator(piece));
    expect(await text("#prompt")).toContain("100% to destroy it");
    await press(button(/^Attack$/));
    expect(await text("#prompt")).toBe("You win: the computer has no soldiers left.");
    expect([await text("#log"), await page.locator("main img").count()]).toEqual([expect.stringContaining(`destroyed ${MARKUP}`), 0]);

    await press(button("New duel"));
    await press(button("Design cards"));
    await editor.fill(starter.replace("turn_limit = 20", "turn_limit = 4"));
    await press(button("Duel the computer"));
    await press(button("Start the duel"));
    for (let turn = 1; turn <= 4; turn++) {
      await page.getByText(new RegExp(`Turn ${turn} of 4.*Pick a card`)).waitFor();
      await press(button(turn === 2 ? "End turn" : "Play this turn for me"));
    }
    expect(await text(".result")).toMatch(/at the turn limit your board is worth [1-9]/);
    await expectUsable(page);
  });

  test("opens a designer's file, keeps it over a reload, and explains a deck that cannot duel", async () => {
    const page = await openDemo("cards/");
    await page.getByLabel("Open a file").setInputFiles(projectPath("samples/cards/designer-style.lua"));
    await page.getByText("Cards: 5.").waitFor();
    await page.reload();
    await page.getByText("Cards: 5.").waitFor();
    await page.getByLabel("Card file").fill("cards.wall = { type = CardType.BUILDING }");
    await page.getByRole("button", { name: "Duel the computer" }).click();
    await page.getByRole("button", { name: "Start the duel" }).click();
    expect(await page.getByRole("alert").textContent()).toContain("has no soldier");
    await page.getByRole("button", { name: "Design cards" }).click();
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});
