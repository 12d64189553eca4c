// How a map file becomes a grid: the flags of `route` and `bench`, and the same fields of a budget.
import * as v from "valibot";
import { HEX_LAYOUTS, WRAPS } from "../../support/map.js";

export const CORNER_RULES = ["never", "one", "always"] as const;
export const DIAGONAL_COSTS = [Math.SQRT2, 1, 1.5];
export const MAX_UNIT_SIZE = 16;

/** Entries for a valibot object. */
export const MAP_OPTIONS = {
  costs: v.optional(v.union([v.string(), v.record(v.string(), v.number())], 'text such as "0-3=5,*=2"')),
  layer: v.optional(v.union([v.string(), v.array(v.string())], "a name or a list of names")),
  level: v.optional(v.string()),
  moves: v.optional(v.picklist([4, 8])),
  wrap: v.optional(v.picklist(WRAPS)),
  hex: v.optional(v.picklist(HEX_LAYOUTS)),
  diagonalCost: v.optional(v.picklist(DIAGONAL_COSTS)),
  cutCorners: v.optional(v.picklist(CORNER_RULES)),
  unitSize: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_UNIT_SIZE))),
};

export type MapOptions = v.InferOutput<v.ObjectSchema<typeof MAP_OPTIONS, undefined>>;
