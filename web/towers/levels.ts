import type { HexLayout } from "tilesim";
import { generateLevel, HEX_LEVELS, LEVELS, type Level, type LoggedGame, levelHash } from "tilesim/towers";
import { byId, create } from "../shared/dom.js";
import { showMessage } from "../shared/page.js";

const SHIPPED: Record<string, Level> = { ...LEVELS, ...HEX_LEVELS };
const SEED = /^[\w-]{1,40}$/;
const LAYOUT = /^(odd|even)-[rq]$/;
const GENERATED_NAME = /^(?:((?:odd|even)-[rq])-)?seed-([\w-]{1,40})$/;

const picker = byId("level", HTMLSelectElement);

/** The levels in the picker, in its order. */
const offered: { level: Level; hash: string }[] = [];
/** The URL query that brings a level back, by its hash. A level from a file has none. */
const queries = new Map<string, string>();

/** Puts a level in the picker, unless it is there, and returns its place. */
export function offerLevel(level: Level): number {
  const hash = levelHash(level);
  const place = offered.findIndex((entry) => entry.hash === hash && entry.level.name === level.name);
  if (place >= 0) return place;
  picker.append(create("option", {}, level.name));
  return offered.push({ level, hash }) - 1;
}

export function generated(seed: string, hex?: HexLayout): Level {
  const level = generateLevel({ seed, hex });
  queries.set(levelHash(level), `?${new URLSearchParams({ seed, ...(hex && { hex }) })}`);
  return level;
}

/** Offers the shipped levels, and returns the one that the URL asks for. */
export function setUpLevels(onPick: (level: Level) => void): Level {
  for (const [name, level] of Object.entries(SHIPPED)) {
    queries.set(levelHash(level), `?level=${name}`);
    offerLevel(level);
  }
  picker.onchange = () => onPick(offered[picker.selectedIndex].level);
  const query = new URLSearchParams(location.search);
  const [seed, name, hex] = ["seed", "level", "hex"].map((key) => query.get(key) ?? undefined);
  const named = offered.find(({ level }) => level.name === name?.toLowerCase());
  if (hex !== undefined && !LAYOUT.test(hex)) showMessage("hex in the address must be odd-r, even-r, odd-q or even-q.");
  else if (seed !== undefined && SEED.test(seed)) return generated(seed, hex as HexLayout | undefined);
  else if (seed !== undefined) showMessage("The seed in the address must be 1 to 40 letters, digits or dashes.");
  else if (name !== undefined && !named)
    showMessage(`There is no level "${name.slice(0, 40)}". The levels are ${Object.keys(SHIPPED).join(", ")}.`);
  return named?.level ?? LEVELS.ridge;
}

export function showLevel(level: Level): void {
  picker.selectedIndex = offerLevel(level);
  const query = queries.get(offered[picker.selectedIndex].hash) ?? "";
  const standIn = GENERATED_NAME.test(level.name) ? "A generated level. Nobody has checked that it can be won." : "";
  byId("about", HTMLElement).textContent = level.description ?? standIn;
  history.replaceState(null, "", location.pathname + query);
}

const isCalled = (level: Level, name: string): boolean => {
  const plain = (text: string): string => text.toLowerCase().replace(/^.*[/\\]|\.(lvl|json)$/g, "");
  return plain(level.name) === plain(name);
};

/**
 * The level that a game was played on. Our logs know it by its hash, and a generated one is made again from its name. Other games'
 * logs have only a name. A level that came `withLog` serves any of theirs, and ours of its own name, as an edited version.
 */
export function levelOf({ levelHash: hash, level: name }: LoggedGame, withLog?: Level): Level | undefined {
  const newestFirst = [...offered].reverse();
  if (hash === null) return withLog ?? newestFirst.find(({ level }) => isCalled(level, name))?.level;
  const alike = newestFirst.filter((entry) => entry.hash === hash).map(({ level }) => level);
  if (alike.length > 0) return alike.find((level) => isCalled(level, name)) ?? alike[0];
  const [, hex, seed] = GENERATED_NAME.exec(name) ?? [];
  const remade = seed && generated(seed, hex as HexLayout | undefined);
  if (remade && levelHash(remade) === hash) return remade;
  return withLog && isCalled(withLog, name) ? withLog : undefined;
}
