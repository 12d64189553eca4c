import { SEA_UNITS_BYTES } from "../../../engine/generated/kernels.js";
import type { SeaLease } from "../../../engine/sea-lease.js";
import { TilesimError } from "../../../index.js";
import { formatCount } from "../../../support/format.js";
import { MAX_ID } from "../../../support/map.js";

export const SHIP = 0;
export const MONSTER = 1;
export const PLAYER = 2;
/** No unit, or no port. */
export const NONE = -1;

/** Live arrays by unit id: trading ships first, then monsters, then players. Read them only. A unit keeps its id for good. */
export interface SeaUnits {
  /** The length of every array: `world.unitCount` plus the players. */
  readonly count: number;
  /** Its column. */
  readonly x: Uint16Array;
  /** Its row. */
  readonly y: Uint16Array;
  /** Its column before the last turn, for drawing smooth motion. */
  readonly previousX: Uint16Array;
  /** Its row before the last turn. */
  readonly previousY: Uint16Array;
  /** 0 for a trading ship, 1 for a monster, 2 for a player. */
  readonly kind: Uint8Array;
  /** 0 from when it sinks until it returns. */
  readonly alive: Uint8Array;
  /** The direction of its last step: 0 is north, and on clockwise to 7. */
  readonly heading: Uint8Array;
  /** Tiles a turn; for a monster, while it hunts. */
  readonly speed: Uint8Array;
  /** The damage it can still take. */
  readonly hull: Uint16Array;
  /** The radius in which a monster or a player sees. */
  readonly sight: Uint8Array;
  /** 1 for a monster that hunts in the coming turn. */
  readonly hunting: Uint8Array;
  /** The unit that a monster hunts or a trading ship is about to fire on, or −1. */
  readonly target: Int32Array;
  /** The port that a monster hunts or a trading ship is bound for, or −1. */
  readonly port: Int32Array;
  /** A monster's index in `settings.monsters.species`. */
  readonly species: Uint8Array;
  /** A monster's own strength, before reputation. */
  readonly strength: Uint8Array;
  /** A monster's reputation. */
  readonly reputation: Uint16Array;
  /** A monster's index in `world.grounds`. */
  readonly ground: Int32Array;
  /** A trading ship's index in `world.routes`. */
  readonly route: Int32Array;
}

export interface Units extends SeaUnits {
  /** The steps from a trading ship to its port. */
  readonly stepsLeft: Int32Array;
  /** Where in the lanes its last heading ends. It follows from `route` and `port`. */
  readonly laneEnd: Uint32Array;
  /** The next steps of a monster or a trading ship. */
  readonly plan: Int32Array;
  /** The turn at whose end a hunt or a rest is over, or a sunk unit returns. */
  readonly until: Uint32Array;
  readonly firstMonster: number;
  readonly firstPlayer: number;
  /** The record by which the kernels find their columns. */
  readonly pointer: number;
}

/** The columns that lie in engine memory and that a user reads. */
const COPIED = ["x", "y", "reputation", "heading", "alive", "hunting", "target"] as const;

export function createUnits(lease: SeaLease, ships: number, monsters: number, players: number): Units {
  const count = ships + monsters + players;
  if (count > MAX_ID + 1) {
    const problem = `This world would have ${formatCount(count)} units, and the limit is ${formatCount(MAX_ID + 1)}.`;
    throw new TilesimError("LIMIT_EXCEEDED", `${problem} Raise monsters.tilesEach.`);
  }
  const [x, y, reputation] = [0, 1, 2].map(() => lease.array(Uint16Array, count));
  const [heading, alive, hunting] = [0, 1, 2].map(() => lease.array(Uint8Array, count));
  const [plan, target, stepsLeft] = [0, 1, 2].map(() => lease.array(Int32Array, count));
  const pointer = lease.allocate(SEA_UNITS_BYTES) | 0;
  const columns = [x, y, reputation, heading, alive, hunting, plan, target, stepsLeft].map(({ byteOffset }) => byteOffset);
  lease.kernels.setUpSeaUnits(...([pointer, ships, ships + monsters, ...columns] as Parameters<SeaLease["kernels"]["setUpSeaUnits"]>));
  return {
    count,
    firstMonster: ships,
    firstPlayer: ships + monsters,
    pointer,
    x,
    y,
    previousX: new Uint16Array(count),
    previousY: new Uint16Array(count),
    kind: new Uint8Array(count).fill(MONSTER, ships).fill(PLAYER, ships + monsters),
    alive,
    heading,
    speed: new Uint8Array(count),
    hull: new Uint16Array(count),
    sight: new Uint8Array(count),
    hunting,
    target: target.fill(NONE),
    port: new Int32Array(count).fill(NONE),
    species: new Uint8Array(count),
    strength: new Uint8Array(count),
    reputation,
    ground: new Int32Array(count),
    route: new Int32Array(count),
    stepsLeft,
    laneEnd: new Uint32Array(ships),
    plan,
    until: new Uint32Array(count),
  };
}

/** The same arrays, without what only the rules read. Those in engine memory are copied, since a user may read them after `dispose()`. */
export function publicUnits(units: Units): SeaUnits {
  const { stepsLeft, laneEnd, plan, until, firstMonster, firstPlayer, pointer, ...shown } = units;
  return Object.freeze({ ...shown, ...Object.fromEntries(COPIED.map((name) => [name, units[name].slice()])) });
}

export function publish(units: Units, shown: SeaUnits): void {
  for (const name of COPIED) shown[name].set(units[name]);
}
