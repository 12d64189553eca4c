import { afterAll } from "vitest";
import { parseLevel, TowersGame } from "../../../src/games/towers/index.js";
import { createEngine } from "../../../src/index.js";

export const engine = await createEngine();
afterAll(() => engine.dispose());

export const FIELD = [".........", "1.......X", "........."];

/** A level with one wave for each group or list of groups. The first starts after a second. */
export function levelOf(map: string[], waves: (object | object[])[], more: object = {}) {
  const listed = waves.map((groups, i) => ({ delay: i === 0 ? 1 : 20, groups: [groups].flat() }));
  return parseLevel(JSON.stringify({ version: 1, map, waves: listed, ...more }));
}

export const gameOf = (...level: Parameters<typeof levelOf>) => new TowersGame(engine, levelOf(...level));

export const build = (game: TowersGame, x: number, y: number, tower = "basic") => game.command({ type: "build", tower, x, y });

export const eventsOf = ({ events }, type: string) => events.filter((event) => event.type === type);
