import { Flock, type Point, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import { forEachPaced } from "../map/bands.js";
import type { Holdings } from "../map/chart.js";
import type { Ocean } from "../map/ocean.js";
import { landMask } from "../map/terrain.js";
import type { Flocks, Sea } from "./state.js";

/** The fish or the birds of a world, as live arrays by member. Read them only. */
export interface SeaFlock {
  /** The length of every array. */
  readonly count: number;
  /** Positions in tiles: 2.5 is the middle of column 2. */
  readonly x: Float32Array;
  /** Positions down the rows. */
  readonly y: Float32Array;
  /** Velocities along x, in tiles a turn. */
  readonly vx: Float32Array;
  /** Velocities along y. */
  readonly vy: Float32Array;
}

const TILE_MIDDLE = 0.5;

export function publicFlock(flock: Flock | undefined): SeaFlock {
  const none = new Float32Array(0);
  const { x, y, vx, vy } = flock ?? { x: none, y: none, vx: none, vy: none };
  return Object.freeze({ count: x.length, x, y, vx, vy });
}

/** Two empty flocks. */
export async function createFlocks(holdings: Holdings, sea: Sea, work: WorkOptions): Promise<Flocks> {
  const { width, height, flocking } = sea.settings;
  const map = { width, height, wrap: "both" } as const;
  const walls = await landMask(holdings.lease, sea, work);
  const monsters = sea.units.firstPlayer - sea.units.firstMonster;
  return {
    fish: holdings.hold(new Flock(holdings.engine, { ...map, ...flocking.fish, walls })),
    birds: holdings.hold(new Flock(holdings.engine, { ...map, ...flocking.birds })),
    threatX: new Float32Array(monsters),
    threatY: new Float32Array(monsters),
  };
}

/** Members start in loose groups, each heading its own way: that they line up is the flocking's doing. */
function stock(sea: Sea, ocean: Ocean, flock: Flock, tilesEach: number, work: WorkOptions): Promise<void> {
  const { random, settings } = sea;
  const { maxCount, groupSize } = settings.flocking;
  const spread = Math.ceil(Math.sqrt(groupSize) / 2);
  const drawSpeed = (): number => (2 * random.next() - 1) * flock.settings.minSpeed;
  let centre: Point;
  return forEachPaced(Math.min(maxCount, Math.floor(sea.terrain.length / tilesEach)), work, (member) => {
    if (member % groupSize === 0) centre = ocean.draw(random);
    const { x, y } = ocean.drawNear(random, centre, spread);
    flock.add(x + random.next(), y + random.next(), drawSpeed(), drawSpeed());
  });
}

export async function stockFlocks(sea: Sea, { fish, birds }: Flocks, ocean: Ocean, work: WorkOptions): Promise<void> {
  const pacer = new Pacer(work);
  await stock(sea, ocean, fish, sea.settings.flocking.tilesPerFish, pacer.part(0, 0.5));
  await stock(sea, ocean, birds, sea.settings.flocking.tilesPerBird, pacer.part(0.5, 1));
}

export function stepFlocks({ flocks, units }: Sea): void {
  if (!flocks) return;
  const { fish, birds, threatX, threatY } = flocks;
  let count = 0;
  for (let id = units.firstMonster; id < units.firstPlayer; id++) {
    threatX[count] = units.x[id] + TILE_MIDDLE;
    threatY[count] = units.y[id] + TILE_MIDDLE;
    count += units.alive[id];
  }
  fish.step({ threats: { x: threatX.subarray(0, count), y: threatY.subarray(0, count) } });
  birds.step();
}
