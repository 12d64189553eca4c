// The changes that the planner tries on a plan. Each gets the steps from some point on, and the game as it stands there.
import type { Random } from "../../../index.js";
import type { TowerType } from "../settings.js";
import type { Simulation } from "../simulation.js";
import { NO_TILE } from "../terrain.js";
import { isBuild, type Step } from "./plan.js";

export interface Draft {
  readonly steps: readonly Step[];
  readonly simulation: Simulation;
  readonly towers: readonly TowerType[];
  readonly random: Random;
}

type Edit = (draft: Draft) => readonly Step[];

const LONGEST_WALL = 6;
/** Squares that share a corner make a wall, and hexes only if they share a side. */
const TOUCHING = 1.5;
const PLACE_TRIES = 8;

/** The route of a group that is on the map or has yet to come. */
function someRoute({ simulation, random }: Draft): readonly number[] {
  const { board, flow, waves } = simulation;
  const { troops } = board.waves[random.between(Math.max(0, waves.length - 1), board.waves.length - 1)];
  const { flying, tile } = random.pick(troops);
  return flying ? board.fly(tile) : board.walk(flow, tile);
}

function freeTileNear({ simulation, random }: Draft, centre: () => number, reach: number): number {
  const { terrain } = simulation.board;
  for (let tries = 0; tries < PLACE_TRIES; tries++) {
    const near = terrain.pointOf(centre());
    const tile = terrain.tileAt(near.x + random.between(-reach, reach), near.y + random.between(-reach, reach));
    if (tile !== NO_TILE && simulation.isFree(tile)) return tile;
  }
  return NO_TILE;
}

/** Beside a route, or beside another tower, where it may add to a wall. */
function somePlace(draft: Draft): number {
  const { simulation, random } = draft;
  const anchors = simulation.towers.length > 0 && random.chance(0.5) ? simulation.towerTiles() : someRoute(draft);
  return freeTileNear(draft, () => random.pick(anchors), 1);
}

/** Moves a tower with its upgrades. A later tower that was meant for the new tile takes the old one. */
function swapTiles(steps: readonly Step[], from: number, to: number): readonly Step[] {
  if (to === NO_TILE) return steps;
  return steps.map((step) => (step.tile === from ? { ...step, tile: to } : step.tile === to ? { ...step, tile: from } : step));
}

/** Blocks a route, then the way round that block, and so on, until the route is longer than it was. */
function wallTiles({ simulation, random }: Draft): number[] {
  const { board } = simulation;
  const spawn = random.pick(board.spawnTiles);
  const blocked = simulation.towerTiles();
  const wall: number[] = [];
  for (let flow = simulation.flow; wall.length < LONGEST_WALL && flow[spawn] <= simulation.flow[spawn]; flow = board.flow(blocked)) {
    const free = board.walk(flow, spawn).filter((tile) => simulation.isFree(tile));
    const choices = wall.length === 0 ? free : free.filter((tile) => wall.some((part) => board.terrain.distance(tile, part) < TOUCHING));
    if (choices.length === 0) break;
    const tile = random.pick(choices);
    wall.push(tile);
    blocked.push(tile);
  }
  return wall;
}

function someUpgrade({ simulation, random }: Draft): Step[] {
  const open = simulation.towers.filter((tower) => tower.weapon.upgraded);
  return open.length > 0 ? [{ action: "upgrade", tile: random.pick(open).tile }] : [];
}

const nudge: Edit = (draft) => {
  const build = draft.steps.find(isBuild);
  if (!build) return addTower(draft);
  const tile = freeTileNear(draft, () => build.tile, draft.random.between(1, 2));
  return swapTiles(draft.steps, build.tile, tile);
};

const relocate: Edit = (draft) => {
  const build = draft.steps.find(isBuild);
  return build ? swapTiles(draft.steps, build.tile, somePlace(draft)) : addTower(draft);
};

const retype: Edit = (draft) => {
  const { steps, towers, random } = draft;
  const build = steps.find(isBuild);
  const others = towers.filter((type) => type !== build?.action);
  if (!build || others.length === 0) return nudge(draft);
  return steps.map((step) => (step === build ? { ...step, action: random.pick(others) } : step));
};

const addTower: Edit = (draft) => {
  const tile = somePlace(draft);
  return tile === NO_TILE ? draft.steps : [{ action: draft.random.pick(draft.towers), tile }, ...draft.steps];
};

const addWall: Edit = (draft) => {
  const { weapons } = draft.simulation.board;
  const cheapest = draft.towers.reduce((best, type) => (weapons[type].price < weapons[best].price ? type : best));
  return [...wallTiles(draft).map((tile): Step => ({ action: cheapest, tile })), ...draft.steps];
};

const addUpgrade: Edit = (draft) => [...someUpgrade(draft), ...draft.steps];

const drop: Edit = ({ steps }) => steps.slice(1);

const bringForward: Edit = ({ steps, random }) => {
  const chosen = random.int(Math.max(1, steps.length));
  return [...steps.slice(chosen, chosen + 1), ...steps.filter((_, i) => i !== chosen)];
};

const putOff: Edit = ({ steps, random }) => {
  const after = random.between(2, Math.max(2, steps.length));
  return [...steps.slice(1, after), ...steps.slice(0, 1), ...steps.slice(after)];
};

export const EDITS: readonly Edit[] = [
  nudge,
  nudge,
  relocate,
  retype,
  addTower,
  addTower,
  addWall,
  addWall,
  addUpgrade,
  drop,
  bringForward,
  putOff,
];
