// Picks layers and levels by name, with errors that list what there is.
import { describe, invalidArgument } from "../support/checks.js";
import { fileError } from "../support/errors.js";

const MOST_LISTED = 40;

export function listOf(items: readonly string[]): string {
  const more = items.length > MOST_LISTED ? `, and ${items.length - MOST_LISTED} more` : "";
  return items.slice(0, MOST_LISTED).join(", ") + more;
}

/** Editors allow one name twice. Later bearers become "name#2" and so on, so that each can be chosen. */
export function withUniqueNames<Item extends { name: string }>(items: readonly Item[]): Item[] {
  const counts = new Map<string, number>();
  return items.map((item) => {
    const count = (counts.get(item.name) ?? 0) + 1;
    counts.set(item.name, count);
    return count === 1 ? item : { ...item, name: `${item.name}#${count}` };
  });
}

/** The items with this very name, or else those whose path ends in it, or else the same in any letter case. */
export function named<Item extends { name: string }>(items: readonly Item[], wanted: string): Item[] {
  const loose = wanted.trim().toLowerCase();
  const tests = [
    (name: string) => name === wanted,
    (name: string) => name.endsWith(`/${wanted}`),
    (name: string) => `/${name.trim().toLowerCase()}`.endsWith(`/${loose}`),
  ];
  return tests.map((test) => items.filter(({ name }) => test(name))).find((found) => found.length > 0) ?? [];
}

/** The one that is named, or the only one. */
export function choose<Item extends { name: string }>(
  file: string,
  noun: "layer" | "level",
  items: readonly Item[],
  wanted: string | undefined,
): Item {
  if (wanted !== undefined && typeof wanted !== "string") throw invalidArgument(noun, "a name", wanted);
  const found = wanted === undefined ? items : named(items, wanted);
  if (found.length === 1) return found[0];
  if (items.length === 0) throw fileError(file, undefined, `it has no ${noun === "layer" ? "tile layer" : noun}s.`);
  const names = listOf((found.length > 0 ? found : items).map(({ name }) => describe(name)));
  const several = noun === "layer" && wanted === undefined ? ", or stack several" : "";
  const problem =
    found.length > 0
      ? `it has ${found.length} ${noun}s${wanted === undefined ? "" : " of that name"}, so choose one${several} (--${noun}): ${names}.`
      : `it has no ${noun} ${describe(wanted)}. Its ${noun}s are ${names}.`;
  throw fileError(file, undefined, problem, "INVALID_ARGUMENT");
}

/** The layers that are named, in the map's own order, or all of them. */
export function chooseLayers<Layer extends { name: string }>(
  file: string,
  layers: readonly Layer[],
  wanted: string | readonly string[] | undefined,
): readonly Layer[] {
  if (wanted === undefined) return layers;
  const chosen = [wanted].flat().map((name) => choose(file, "layer", layers, name));
  if (chosen.length === 0) throw invalidArgument("layer", "a name, or a list of at least one", wanted);
  return layers.filter((layer) => chosen.includes(layer));
}

export const describeLayer = ({ name, type }: { name: string; type: string }): string => `${describe(name)} (${type})`;

/** The editor shows layers that give no values too, so one that is named is not simply missing. */
export function refuseOtherLayers(
  file: string,
  wanted: string | readonly string[] | undefined,
  { noun, usable, others }: { noun: string; usable: readonly { name: string }[]; others: readonly { name: string; type: string }[] },
): void {
  for (const name of [wanted].flat()) {
    if (typeof name !== "string" || named(usable, name).length > 0) continue;
    const listed = usable.length === 0 ? others : named(others, name);
    if (listed.length === 0) continue;
    const only = listOf(listed.map(describeLayer));
    const choice = usable.length === 0 ? "" : ` Its ${noun}s are ${listOf(usable.map((layer) => describe(layer.name)))}.`;
    throw fileError(file, undefined, `it has no ${noun} ${describe(name)}, only ${only}.${choice}`, "INVALID_ARGUMENT");
  }
}
