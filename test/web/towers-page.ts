import { readFileSync } from "node:fs";
import { parseLevel, parseLog, Replay } from "../../src/games/towers/index.js";
import { createEngine, Geometry } from "../../src/index.js";
import { projectPath } from "../helpers.js";

export const sample = (name: string) => projectPath("samples/towers/logs", name);
export const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
export const press = (page, name: string | RegExp) => page.getByRole("button", { name }).click();
export const shows = (page, selector: string, text: string | RegExp) => page.locator(selector, { hasText: text }).waitFor();
export const picture = (page) => page.locator("#board").evaluate((canvas) => canvas.toDataURL());

/** Small enough to play through in a moment. */
export const LANE = {
  version: 1,
  name: "<i>lane</i>",
  map: ["##########", "1........X", ".........#", ".........#"],
  money: 400,
  waves: [
    { delay: 5, groups: [{ count: 3 }] },
    { delay: 5, groups: [{ count: 3, creep: "flying" }] },
  ],
};

/** A tile's centre on the canvas. Hex maps are as long as their lines, and half a hex. */
export async function placeOf(page, { map, hex }, x: number, y: number) {
  const { width, height } = await page.locator("#board").boundingBox();
  const geometry = new Geometry({ width: map[0].length, height: map.length, hex });
  const size = hex?.endsWith("q") ? height / (geometry.height + 0.5) : width / (geometry.width + (hex ? 0.5 : 0));
  return { position: geometry.toPixel({ x, y }, size) };
}

/** One click with a mouse, or two taps with a finger. */
export async function buildAt(page, level, x: number, y: number, touch = false) {
  const board = page.locator("#board");
  const place = await placeOf(page, level, x, y);
  if (!touch) return board.click(place);
  await board.tap(place);
  await shows(page, "#tile", `Tile ${x}.${y}`);
  await board.tap(place);
}

export async function downloaded(page, button: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "utf8");
}

/** The page's log, played to its end on the page's level. */
export async function replayOfDownload(page) {
  const [logged] = parseLog(await downloaded(page, "Download log")).games;
  const replay = new Replay(await createEngine({ threads: 1 }), parseLevel(await downloaded(page, "Download level")), logged);
  replay.seek(Infinity);
  return { logged, replay };
}
