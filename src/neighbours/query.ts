// Turns a query's radius and options into the numbers that the kernel takes.
import { squaredLimit } from "../geometry/radius.js";
import type { HexLayout } from "../geometry/shape.js";
import { checkChoice, checkInteger, checkOptions, invalidArgument } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { MAX_ID } from "../support/map.js";

/** Narrows a query of a UnitIndex. */
export interface QueryOptions {
  /** The kinds to report: a list, or a bit mask made of `1 << kind`. All by default. */
  kinds?: number | readonly number[];
  /** How distance is measured: in a straight line ("circle", the default), or along the longer axis ("square"). Hexes count steps. */
  shape?: "circle" | "square";
}

/** Narrows a search for the nearest units. */
export interface NearestOptions extends QueryOptions {
  /** The greatest distance, itself included. No limit by default. */
  radius?: number;
  /** An id to pass over, such as that of the unit that is looking. */
  except?: number;
}

export const MAX_KIND = 31;
const ALL_KINDS = -1;
const NOBODY = -1;
/** Cuts no corner off a range. */
const SQUARE_LIMIT = 2 ** 31 - 1;

// These two run on every query, so they compare the keys themselves and leave only the refusal to checkOptions.
export function checkQueryOptions(options: QueryOptions | undefined): void {
  if (options === undefined) return;
  let known = typeof options === "object" && options !== null;
  for (const key in options) known &&= key === "kinds" || key === "shape";
  if (!known) checkOptions("options", options, ["kinds", "shape"]);
}

export function checkNearestOptions(options: NearestOptions | undefined): void {
  if (options === undefined) return;
  let known = typeof options === "object" && options !== null;
  for (const key in options) known &&= key === "kinds" || key === "radius" || key === "except" || key === "shape";
  if (!known) checkOptions("options", options, ["radius", "kinds", "shape", "except"]);
}

/** The greatest squared distance in range. */
export function limitOf(radius: number, reach: number, shape: QueryOptions["shape"], hex: HexLayout | undefined): number {
  return shape === undefined || shape === "circle" ? squaredLimit(radius, reach) : squareLimit(shape, hex);
}

function squareLimit(shape: QueryOptions["shape"], hex: HexLayout | undefined): number {
  checkChoice("shape", shape, ["circle", "square"]);
  if (hex) throw new TilesimError("INVALID_ARGUMENT", 'A radius counts steps over hexes, so leave out shape: "square".');
  return SQUARE_LIMIT;
}

export function maskOf(kinds: QueryOptions["kinds"] = ALL_KINDS): number {
  return typeof kinds === "number" && ((kinds | 0) === kinds || kinds >>> 0 === kinds) ? kinds | 0 : maskOfList(kinds);
}

function maskOfList(kinds: QueryOptions["kinds"]): number {
  if (!Array.isArray(kinds)) throw invalidArgument("kinds", "an array of kinds or a 32-bit mask", kinds);
  let mask = 0;
  for (let i = 0; i < kinds.length; i++) mask |= 1 << checkInteger("kind", kinds[i], 0, MAX_KIND);
  return mask;
}

export function exceptOf(except = NOBODY): number {
  return checkInteger("except", except, NOBODY, MAX_ID);
}
