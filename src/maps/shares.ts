// Cuts a heightmap into costs by shares of its tiles, as NoiseField.classify does: a counting sort gives each tile its rank.
import { describe } from "../support/checks.js";
import { type Entry, REST, tableError } from "./cost-table.js";
import { EMPTY, type MapLayer } from "./types.js";
import { isPicture } from "./value-names.js";

const MAX_SPAN = 2 ** 24;
/** Lets three thirds be written as 33.3%. */
const ROUNDING = 0.11;

export const isShare = ({ key }: Entry): boolean => key.length > 1 && key.endsWith("%");

/** Each entry's share of 1. `*` takes what the others leave, wherever it stands. */
function sharesOf(entries: readonly Entry[]): number[] {
  const percents = entries.map(({ key }) => {
    if (key === REST) return 0;
    if (/^(\d+\.?\d*|\.\d+) *%$/.test(key)) return Number.parseFloat(key);
    throw tableError(`${describe(key)} is not a share such as 30%. A table holds either shares or values.`);
  });
  const total = percents.reduce((a, b) => a + b);
  const rest = entries.findIndex(({ key }) => key === REST);
  if (total > 100 + ROUNDING || (rest < 0 && total < 100 - ROUNDING)) {
    throw tableError(`the shares add up to ${+total.toFixed(2)}%. Make them 100%, or less with "${REST}" for the rest.`);
  }
  return percents.map((percent, index) => (index === rest ? Math.max(0, 100 - total) : percent) / 100);
}

/** Equal values are split in row order. Transparent pixels have no share, and block. */
export function costsByShare(layer: MapLayer, entries: readonly Entry[]): Uint8Array {
  const { kind, values } = layer;
  if (kind === "colours" || kind === "palette" || kind === "letters") {
    throw tableError(`shares need heights, such as a grey picture's, and this map holds ${kind === "letters" ? kind : "colours"}.`);
  }
  const shares = sharesOf(entries);
  const hole = isPicture(layer) ? EMPTY : undefined;
  let [lowest, highest] = [values[0], values[0]];
  for (let tile = 0; tile < values.length; tile++) {
    lowest = Math.min(lowest, values[tile]);
    highest = Math.max(highest, values[tile]);
  }
  if (highest - lowest >= MAX_SPAN) throw tableError(`shares need values within ${MAX_SPAN} of each other, not ${lowest} to ${highest}.`);

  const nextRank = new Uint32Array(highest - lowest + 2);
  for (let tile = 0; tile < values.length; tile++) if (values[tile] !== hole) nextRank[values[tile] - lowest + 1]++;
  for (let level = 1; level < nextRank.length; level++) nextRank[level] += nextRank[level - 1];

  const costByRank = new Uint8Array(nextRank[nextRank.length - 1]);
  let below = 0;
  for (const [index, { cost }] of entries.entries()) {
    const isLast = index === entries.length - 1;
    costByRank.fill(
      cost,
      Math.round(below * costByRank.length),
      isLast ? undefined : Math.round((below + shares[index]) * costByRank.length),
    );
    below += shares[index];
  }
  const costs = new Uint8Array(values.length);
  for (let tile = 0; tile < values.length; tile++) if (values[tile] !== hole) costs[tile] = costByRank[nextRank[values[tile] - lowest]++];
  return costs;
}
