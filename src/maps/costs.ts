// From a map's values to a Grid's costs.
import type { HexLayout } from "../index.js";
import { checkOptions, describe, invalidArgument } from "../support/checks.js";
import { fileError, type TilesimError } from "../support/errors.js";
import { choose, chooseLayers } from "./choose.js";
import { type CostTable, MAX_COST, parseCostTable, type Rule, rulesFor } from "./cost-table.js";
import { costsByShare, isShare } from "./shares.js";
import { stack } from "./stack.js";
import { EMPTY, type MapLayer, plainLayer, type TileMap } from "./types.js";
import { isPicture, keyOf, listValues, valuesFound } from "./value-names.js";

/** How to turn a map's values into costs. */
export interface CostOptions {
  /** Values and their costs. By default, what the file itself gives. */
  costs?: CostTable;
  /** Needed where there is a choice. Several are stacked, and the highest tile that is not empty counts. */
  layer?: string | readonly string[];
}

/** What `new Grid` needs of a map. Spread it to add rules such as `moves`. */
export interface MapGridOptions {
  /** Columns. */
  width: number;
  /** Rows. */
  height: number;
  /** A new array, row by row. */
  costs: Uint8Array;
  /** The layout of a hexagonal map. */
  hex?: HexLayout;
}

/** NaN for a value that has no cost. */
type Pricing = (value: number) => number;

const CACHE_BITS = 16;

/** A table replaces a map's own numbers, but only adds to the costs that a file states. */
function pricingOf(layer: MapLayer, rules: readonly Rule[] | undefined): Pricing {
  const { kind, costs } = layer;
  const valuesAreCosts = !rules && ["numbers", "grey", "grey16"].includes(kind);
  return (value) => {
    const isHole = value === EMPTY && isPicture(layer);
    const rule = rules?.find(({ low, high }) => low <= value && value <= high);
    if (isHole && rule?.low !== EMPTY) return 0;
    if (rule) return rule.cost;
    if (valuesAreCosts) return value >= 0 && value <= MAX_COST ? value : Number.NaN;
    return costs.get(value) ?? (kind === "ids" && costs.size > 0 ? 1 : Number.NaN);
  };
}

/** Undefined if some value has no cost. A small cache by the value's hash spares most tiles the rules. */
function priceTiles({ values }: MapLayer, pricing: Pricing): Uint8Array | undefined {
  const cachedValues = new Float64Array(2 ** CACHE_BITS).fill(Number.NaN);
  const cachedCosts = new Uint8Array(2 ** CACHE_BITS);
  const costs = new Uint8Array(values.length);
  for (let tile = 0; tile < values.length; tile++) {
    const value = values[tile];
    const slot = (value ^ (value >>> CACHE_BITS)) & (2 ** CACHE_BITS - 1);
    if (cachedValues[slot] !== value) {
      const cost = pricing(value);
      if (Number.isNaN(cost)) return undefined;
      cachedValues[slot] = value;
      cachedCosts[slot] = cost;
    }
    costs[tile] = cachedCosts[slot];
  }
  return costs;
}

function unpricedError({ file, width }: TileMap, layer: MapLayer, pricing: Pricing, hasTable: boolean): TilesimError {
  const values = valuesFound(layer, (value) => Number.isNaN(pricing(value)));
  const first = layer.values.indexOf(values[0]);
  const list = listValues(layer, values) + (values.length === 1 ? `, first at ${first % width},${Math.floor(first / width)}` : "");
  const key = keyOf(layer, values[0]);
  const holder = layer.kind === "ids" ? `the layer ${describe(layer.name)}` : "the map";
  const isHeightmap = layer.kind === "grey16" || (layer.kind === "numbers" && values[0] > MAX_COST);
  const everyLetter = (): string => values.map((value) => `${keyOf(layer, value)}=1`).join();
  const example = isHeightmap ? "30%=0,50%=1,20%=5" : layer.kind === "letters" ? everyLetter() : `${key}=1,*=0`;
  let problem = `${holder} holds values that have no cost: ${list}. Give them costs, as in --costs "${example}".`;
  if (hasTable) problem = `the costs leave out values of ${holder}: ${list}. Add them, or "*" for the rest.`;
  else if (layer.kind === "ids" && layer.costs.size > 0) {
    const rule = `the "cost" property must be a whole number from 0 to ${MAX_COST}`;
    problem = `${rule}, and is not for the tiles ${list}. Mend it, or give --costs.`;
  }
  return fileError(file, undefined, problem, "INVALID_ARGUMENT");
}

/** Options for `new Grid`, with the values of a layer turned into costs. */
export function gridOptions(map: TileMap, options: CostOptions = {}): MapGridOptions {
  const { costs: table, layer: wanted } = checkOptions("the options of gridOptions", options, ["costs", "layer"]);
  if (!Array.isArray(map?.layers)) throw invalidArgument("map", "the result of readMap()", map);
  const { file, width, height, hex } = map;
  const isBlank = map.layers.length === 0 && wanted === undefined;
  if (isBlank && table === undefined)
    throw fileError(file, undefined, 'it has no tile layers. To take it as open ground, give --costs "*=1".');
  const all: readonly MapLayer[] = isBlank ? [plainLayer("empty", "ids", new Uint8Array(width * height))] : map.layers;
  const layers = wanted === undefined ? [choose(file, "layer", all, undefined)] : chooseLayers(file, all, wanted);
  const entries = table === undefined ? undefined : parseCostTable(table);
  const layer = stack(layers, entries);
  const shape = { width, height, ...(hex && { hex }) };
  if (entries?.some(isShare)) return { ...shape, costs: costsByShare(layer, entries) };
  const pricing = pricingOf(layer, entries && rulesFor(entries, layer));
  const costs = priceTiles(layer, pricing);
  if (!costs) throw unpricedError(map, layer, pricing, entries !== undefined);
  return { ...shape, costs };
}
