// Helpers for the tests of the sea page.
import { createSeaWorld, type SeaWorld } from "../../src/games/sea/index.js";
import { RULES } from "../../web/sea/rules.js";
import { engine, PLAYER, range } from "../games/sea/worlds.js";
import { openDemo } from "./site.js";

/** Software WebGL pays for every pixel, so the screens are coarse. */
export const coarse = (device) => ({ ...device, deviceScaleFactor: 0.25 });
export const SMALL_DESKTOP = coarse({ viewport: { width: 760, height: 640 } });
export const STORAGE_KEY = "tilesim sea game";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const textOf = (page, id) => page.locator(`#${id}`).textContent();
export const turnOf = async (page) => Number(/Turn (\d+)/.exec(await textOf(page, "readout"))[1]);
export const reachTurn = (page, turn) =>
  page.waitForFunction((turn) => Number(/\d+/.exec(document.getElementById("readout").textContent)) >= turn, turn);

/** Longer than a turn, so that one more would have been played if it were due. */
export const linger = (page) => page.waitForTimeout(700);

export const rivalInRange = (world: SeaWorld) =>
  world.view(0).units.find((target) => world.units.kind[target] === PLAYER && world.preview(0, { type: "fire", target }).ok);

/** Lets the computer play the demo's game until the player is in this situation, and gives the seat back. */
export async function findGame(isWanted: (world: SeaWorld) => unknown) {
  for (const seed of range(200)) {
    const world = await createSeaWorld(engine, { ...RULES, seed: `game ${seed}`, humans: 0 });
    for (; !world.over && world.players[0].afloat && world.turn < 100; world.step()) {
      if ((await isWanted(world)) && world.command(0, { type: "wait" }).ok) return world;
    }
    world.dispose();
  }
  throw new Error("No game comes to that situation.");
}

export async function resume(world: SeaWorld, device = SMALL_DESKTOP) {
  const initScript = `localStorage[${JSON.stringify(STORAGE_KEY)}] ??= "${Buffer.from(world.save()).toString("base64")}"`;
  const page = await openDemo("?size=32", { device, initScript });
  await press(page, "Resume saved game");
  await page.locator("#game").waitFor();
  return page;
}

/** Where a tile at this offset from the ship is on a small screen, which has 15 pixels to a tile. */
export async function besideShip(page, across: number, down: number) {
  const { x, y, width, height } = await page.locator("#berth").boundingBox();
  return [x + width / 2 + 15 * across, y + height / 2 + 15 * down];
}
