// A route's options, checked and put as the kernels take them.
import { APPROXIMATE, FEWEST_TURNS, NEAREST } from "../engine/generated/kernels.js";
import { checkNumber, invalidArgument } from "../support/checks.js";
import { Overlay } from "./overlay.js";
import type { Terrain } from "./terrain.js";
import type { RouteOptions } from "./types.js";

export const ROUTE_OPTIONS = ["maxCost", "range", "nearest", "blocked", "stopAt", "approximate", "fewestTurns"] as const;

export interface Request {
  maxCost: number;
  range: number;
  /** Bits of assembly/routes/rules.ts. */
  options: number;
  overlay: Overlay | undefined;
}

export function checkFlag(name: string, value: boolean | undefined): boolean {
  if (value === undefined || typeof value === "boolean") return value === true;
  throw invalidArgument(name, "true or false", value);
}

/** It can fill an earlier request, so that a plain search allocates nothing. */
export function readRequest(terrain: Terrain, options: RouteOptions, request = {} as Request): Request {
  const { maxCost = Infinity, range = 0, nearest, blocked, stopAt, approximate, fewestTurns } = options;
  request.maxCost = checkNumber("maxCost", maxCost, 0, Infinity);
  request.range = checkNumber("range", range, 0, Infinity);
  const wishes =
    (checkFlag("nearest", nearest) ? NEAREST : 0) |
    (checkFlag("approximate", approximate) ? APPROXIMATE : 0) |
    (checkFlag("fewestTurns", fewestTurns) ? FEWEST_TURNS : 0);
  request.overlay = blocked === undefined && stopAt === undefined ? undefined : new Overlay(terrain, blocked, stopAt);
  request.options = wishes | (request.overlay?.rules ?? 0);
  return request;
}
