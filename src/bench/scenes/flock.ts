import { Flock, type Point, Random } from "../../index.js";
import { TIME_AND_MEMORY } from "../figures.js";
import type { Scene, Workload } from "../scene.js";

const TILES_PER_MEMBER = 25;
const MEMBERS_PER_THREAT = 200;
const ISLAND_SIDE = 16;
const ISLAND_SHARE = 0.05;
/** Flocks have formed by then, and a step in a flock costs more than one among strangers. */
const SETTLING_STEPS = 100;

export const MEMBER_FIELDS = ["x", "y", "vx", "vy"] as const;

export type Members = Readonly<Record<(typeof MEMBER_FIELDS)[number], Float32Array>>;

export interface FlockWorkload extends Workload {
  readonly flock: Flock;
  readonly walls: Uint8Array;
  readonly threats: readonly Point[];
  /** Puts these members where every round starts. */
  rewind(members: Members): void;
}

function squareIslands(side: number, random: Random): Uint8Array {
  const walls = new Uint8Array(side * side);
  for (let island = 0; island < (side * side * ISLAND_SHARE) / ISLAND_SIDE / ISLAND_SIDE; island++) {
    const [left, top] = [random.int(side - ISLAND_SIDE), random.int(side - ISLAND_SIDE)];
    for (let y = top; y < top + ISLAND_SIDE; y++) walls.fill(1, y * side + left, y * side + left + ISLAND_SIDE);
  }
  return walls;
}

export const flock: Scene<FlockWorkload> = {
  name: "flock",
  about: `one step of a flock with a member per ${TILES_PER_MEMBER} tiles, among islands and threats`,
  item: "member",
  options: ["size", "seed"],
  measures: TIME_AND_MEMORY,
  setUp({ engine, size, seed }) {
    const random = new Random(`${seed} flock`);
    const walls = squareIslands(size, random);
    const members = new Flock(engine, { width: size, height: size, wrap: "both", walls });
    const anywhere = (): Point => ({ x: random.int(size), y: random.int(size) });
    while (members.size < Math.floor((size * size) / TILES_PER_MEMBER)) {
      const { x, y } = anywhere();
      if (!walls[y * size + x]) members.add(x + random.next() / 2, y + random.next() / 2, random.next() - 0.5, random.next() - 0.5);
    }
    const threats = Array.from({ length: Math.ceil(members.size / MEMBERS_PER_THREAT) }, anywhere);
    const round = (): void => members.step({ threats });
    for (let step = 0; step < SETTLING_STEPS; step++) round();
    const settled = MEMBER_FIELDS.map((field) => members[field].slice());
    const rewind = (target: Members): void => {
      for (const [i, field] of MEMBER_FIELDS.entries()) target[field].set(settled[i]);
    };
    return { flock: members, walls, threats, rewind, before: () => rewind(members), round, items: members.size };
  },
};
