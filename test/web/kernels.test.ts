import { expect, test } from "vitest";
import { DESKTOP, describeInBrowser, expectOnScreen, PHONE, SMALL_PHONES } from "./browser.js";
import { expectUsable, openDemo } from "./site.js";

describeInBrowser("the kernels page", () => {
  test.each([
    { isolated: true, device: DESKTOP },
    { isolated: false, device: PHONE },
  ])("follows edits to the actors and runs its benchmark (isolated: $isolated)", async (options) => {
    const page = await openDemo("kernels/", options);
    const firstActor = page.locator("#steps tbody").first().locator("tr").nth(1);
    expect(await firstActor.locator("td").last().textContent()).toBe("−12");
    await page.getByLabel("Cost of A").fill("1");
    expect(await firstActor.locator(".acts").count()).toBe(5);
    await page.getByLabel("Speed of A").fill("-3");
    expect(await page.locator("#steps-problem").textContent()).toBe("Speed of A must be a whole number from 0 to 60.");
    expect(await page.locator("#steps.stale").count()).toBe(1);
    await page.getByLabel("Remove A").click();
    expect(await page.locator("#steps.stale").count()).toBe(0);
    expect(await firstActor.locator("th").textContent()).toBe("B");

    await page.getByRole("button", { name: "Run the benchmark" }).press("Enter");
    await page.getByText("Done, on one thread").waitFor();
    const headlines = await page.locator("output").allTextContents();
    expect(headlines.map((text) => Number.parseFloat(text) > 0)).toEqual([true, true, true, true]);
    await expectUsable(page);
  });

  test("keeps the table and its error in view while an actor is edited on a phone", async () => {
    const page = await openDemo("kernels/", { device: PHONE });
    for (const { viewport } of SMALL_PHONES) {
      await page.setViewportSize(viewport);
      await page.getByLabel("Speed of A").fill("12");
      await page.getByLabel("Speed of A").evaluate((field) => field.scrollIntoView({ block: "center" }));
      await expectOnScreen(page, "[aria-label='Speed of A']", "#steps tbody:first-child th[scope=row]");
      await page.getByLabel("Speed of A").fill("99");
      await expectOnScreen(page, "[aria-label='Speed of A']", "#steps-problem");
    }
  });
});
