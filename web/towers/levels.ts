import { generateLevel, LEVELS, type Level, type LoggedGame, levelHash } from "tilesim/towers";
import { byId, create } from "../shared/dom.js";
import { showMessage } from "../shared/page.js";

const picker = byId("level", HTMLSelectElement);

/** The levels on offer, each with the URL query that brings it back. A level from a file has none. */
const offered: { level: Level; query: string }[] = [];

export function offerLevel(level: Level, query = ""): Level {
  offered.push({ level, query });
  picker.append(create("option", {}, level.name));
  return level;
}

export function offerGenerated(seed: string): Level {
  return offerLevel(generateLevel({ seed }), `?${new URLSearchParams({ seed })}`);
}

/** Offers the shipped levels, and returns the one that the URL asks for. */
export function setUpLevels(onPick: (level: Level) => void): Level {
  for (const [name, level] of Object.entries(LEVELS)) offerLevel(level, `?level=${name}`);
  picker.onchange = () => onPick(offered[picker.selectedIndex].level);
  const query = new URLSearchParams(location.search);
  const [seed, name] = [query.get("seed"), query.get("level")];
  if (seed !== null && /^[\w-]{1,40}$/.test(seed)) return offerGenerated(seed);
  const named = offered.find(({ level }) => level.name === name?.toLowerCase());
  if (seed !== null) showMessage("The seed in the address must be 1 to 40 letters, digits or dashes.");
  else if (name !== null && !named)
    showMessage(`There is no level "${name.slice(0, 40)}". The levels are ${Object.keys(LEVELS).join(", ")}.`);
  return named?.level ?? LEVELS.ridge;
}

export function showLevel(level: Level): void {
  picker.selectedIndex = offered.findIndex((entry) => entry.level === level);
  history.replaceState(null, "", location.pathname + offered[picker.selectedIndex].query);
}

/** The level that a game was played on: by its hash, or else the newest of its name. */
export function levelOf({ levelHash: hash, level: name }: LoggedGame): Level | undefined {
  const levels = offered.map(({ level }) => level).reverse();
  const plain = (text: string): string => text.toLowerCase().replace(/\.(lvl|json)$/, "");
  return levels.find((level) => levelHash(level) === hash) ?? levels.find((level) => plain(level.name) === plain(name));
}
