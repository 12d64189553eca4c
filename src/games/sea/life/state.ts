// The whole state of a world, which the rules read and change, and the few changes that every kind of unit shares.
import { type Flock, type Grid, type Point, type Random, Scheduler, type UnitIndex } from "../../../index.js";
import type { Deal, SeaEvent } from "../events.js";
import { type Chart, createGrid, createIndex, type Holdings } from "../map/chart.js";
import { EMPTY_PLAN, STEP_X, STEP_Y } from "../map/plan.js";
import type { DefenceSettings, SeaSettings, Span } from "../settings/types.js";
import { Fog } from "./fog.js";
import { Lookout } from "./lookout.js";
import { MONSTER, NONE, type SeaUnits, SHIP, type Units } from "./units.js";
import { Wanderers } from "./wanderers.js";
import { createWeapons, type Gun, type Weapons } from "./weapons.js";

/** What sailing one tile costs. A unit's speed in the scheduler is this for each tile a turn. */
export const TILE_AP = 4;

/**
 * What a player's ship is doing. A route's tiles are kept last first, so that each step takes one off the end.
 * Its goal is kept only with secrets, where the route may have to be planned again.
 */
export type Order =
  | { type: "wait" }
  | { type: "sail"; tilesLeft: number[]; goal: Point | null }
  | { type: "fire"; target: number; gun: Gun; shots?: number }
  | { type: "trade"; deal: Deal; amount: number };

export const WAIT: Order = { type: "wait" };

export interface Player {
  readonly seat: number;
  readonly unit: number;
  readonly fog: Fog;
  human: boolean;
  gold: number;
  cargo: number;
  tears: number;
  order: Order;
  rumour: Point | null;
}

export interface Flocks {
  readonly fish: Flock;
  readonly birds: Flock;
  /** Room for the positions of the monsters that fish flee. */
  readonly threatX: Float32Array;
  readonly threatY: Float32Array;
}

export interface Sea extends Chart {
  readonly settings: SeaSettings;
  readonly random: Random;
  readonly units: Units;
  readonly players: Player[];
  readonly weapons: Weapons;
  readonly routesByPort: number[][];
  readonly scheduler: Scheduler;
  /** Living units, where they were when the last turn ended. Empty unless `isGame`: nothing else asks it. */
  readonly index: UnitIndex;
  readonly lookout: Lookout;
  readonly wanderers: Wanderers;
  /** With secrets: all deep water, as the map is to one who has seen none of it. */
  readonly blankGrid: Grid | null;
  /** Room for any answer of the index. */
  readonly found: Uint32Array;
  flocks: Flocks | null;
  turn: number;
  afloat: number;
  moves: number;
  events: SeaEvent[];
}

/** A world whose units have yet to enter it. */
export function createSea(holdings: Holdings, settings: SeaSettings, chart: Chart, units: Units, random: Random): Sea {
  const { heights, terrain, waters, ports, routes, lanes, grounds, grid, piloted, portIndex, sight } = chart;
  const routesByPort = ports.map((): number[] => []);
  for (const [route, { from, to }] of routes.entries()) for (const port of [from, to]) routesByPort[port].push(route);
  const { gold, sight: radius } = settings.playerShips;
  const players = Array.from({ length: settings.players }, (_, seat): Player => {
    const [unit, human, fog] = [units.firstPlayer + seat, seat < settings.humans, new Fog(waters, radius, sight)];
    return { seat, unit, fog, human, gold, cargo: 0, tears: 0, order: WAIT, rumour: null };
  });
  const hasSecrets = settings.secrets && players.length > 0;
  return {
    heights,
    terrain,
    waters,
    ports,
    routes,
    lanes,
    grounds,
    grid,
    piloted,
    portIndex,
    sight,
    settings,
    random,
    units,
    players,
    weapons: createWeapons(settings),
    routesByPort,
    scheduler: holdings.hold(new Scheduler(holdings.engine)),
    index: createIndex(holdings, waters),
    lookout: new Lookout(holdings.lease, chart, units, createIndex(holdings, waters), settings),
    wanderers: new Wanderers(holdings.lease, waters, units, random, settings),
    blankGrid: hasSecrets ? createGrid(holdings, waters, new Uint8Array(terrain.length).fill(settings.routes.deepCost)) : null,
    found: new Uint32Array(units.count),
    flocks: null,
    turn: 0,
    afloat: settings.players,
    moves: 0,
    events: [],
  };
}

export const drawFrom = (random: Random, { min, max }: Span): number => min + random.int(max - min + 1);
export const positionOf = ({ units }: Sea, id: number): Point => ({ x: units.x[id], y: units.y[id] });
export const playerOf = ({ players, units }: Sea, id: number): Player => players[id - units.firstPlayer];

export const isGame = ({ settings }: Sea): boolean => settings.players > 0 || settings.fights || settings.flocks;

/** A game ends when one player is left, or when a lone player sinks. */
export const isOver = ({ players, afloat }: Sea): boolean => afloat < players.length && afloat <= 1;

export function winnerOf(sea: Sea, { alive }: SeaUnits = sea.units): number | null {
  return isOver(sea) ? (sea.players.find(({ unit }) => alive[unit])?.seat ?? null) : null;
}

export function tilesBetween({ units: { x, y }, waters }: Sea, id: number, other: number): number {
  return waters.tilesApart(x[id], y[id], x[other], y[other]);
}

/** Whether a tile is within a unit's radius of sight, and not hidden by land. */
export function seesTile({ units, waters, sight }: Sea, id: number, x: number, y: number): boolean {
  const radius = units.sight[id];
  if (waters.distanceSquared(units.x[id], units.y[id], x, y) > radius * radius) return false;
  return !sight || sight.canSee({ x: units.x[id], y: units.y[id] }, { x, y }, radius);
}

export function defenceOf({ units, settings }: Sea, id: number): DefenceSettings {
  if (units.kind[id] === MONSTER) return settings.monsters.species[units.species[id]];
  return units.kind[id] === SHIP ? settings.ships : settings.playerShips;
}

export function apPerTurn({ units }: Sea, id: number): number {
  return TILE_AP * (units.kind[id] === MONSTER && !units.hunting[id] ? 1 : units.speed[id]);
}

/** Tells the scheduler and the indexes of a living unit. */
export function enrol(sea: Sea, id: number, ap: number): void {
  const { units } = sea;
  units.previousX[id] = units.x[id];
  units.previousY[id] = units.y[id];
  sea.scheduler.add(id, { speed: apPerTurn(sea, id), ap });
  if (isGame(sea)) sea.index.add(id, units.x[id], units.y[id], units.kind[id]);
  if (units.kind[id] === SHIP) sea.lookout.ships.add(id, units.x[id], units.y[id]);
}

/** Brings a unit into the world, whole. */
export function enter(sea: Sea, id: number, { x, y }: Point): void {
  const { units } = sea;
  units.x[id] = x;
  units.y[id] = y;
  units.alive[id] = 1;
  units.hull[id] = defenceOf(sea, id).hull;
  units.target[id] = NONE;
  units.plan[id] = EMPTY_PLAN;
  enrol(sea, id, 0);
}

export function takeStep(sea: Sea, id: number, heading: number): void {
  const { units, waters } = sea;
  units.x[id] = waters.wrapX(units.x[id] + STEP_X[heading]);
  units.y[id] = waters.wrapY(units.y[id] + STEP_Y[heading]);
  units.heading[id] = heading;
  sea.moves++;
}

/** Steps onto a neighbouring tile. */
export function stepOnto(sea: Sea, id: number, tile: number): void {
  const { units, waters } = sea;
  takeStep(sea, id, waters.headingBetween(units.y[id] * waters.width + units.x[id], tile));
}
