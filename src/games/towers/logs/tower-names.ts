import { checkChoice, describe, invalidArgument } from "../../../support/checks.js";
import { TOWER_TYPES, type TowerType } from "../settings.js";
import type { LogEvent } from "./events.js";

const HINTS: readonly (readonly [TowerType, RegExp])[] = [
  ["splash", /splash|bomb|mortar|area|aoe/i],
  ["slow", /slow|frost|freez|(?<![a-z])ice|glue/i],
  ["line", /line|laser|beam|rail|pierc/i],
];

/** The type for each tower name in a log: the one chosen for it, else what the name hints at, else basic. */
export function towerTypes(events: readonly LogEvent[], chosen: Readonly<Record<string, TowerType>>): Map<string, TowerType> {
  if (typeof chosen !== "object" || chosen === null) throw invalidArgument("towers", "an object of tower types by name", chosen);
  const choices = new Map<string, TowerType>();
  for (const [name, type] of Object.entries(chosen)) {
    choices.set(name.toLowerCase(), checkChoice(`The type for tower ${describe(name)}`, type, TOWER_TYPES));
  }
  const names = new Set(events.flatMap((event) => (event.type === "build" ? [event.tower] : [])));
  const typeOf = (name: string): TowerType => choices.get(name.toLowerCase()) ?? HINTS.find(([, hint]) => hint.test(name))?.[0] ?? "basic";
  return new Map([...names].map((name) => [name, typeOf(name)]));
}
