// Other ways to find every unit's neighbours after all have moved. None of them has to keep its lists.
import KDBush from "kdbush";
import { type Crowd, SIGHT } from "../../src/bench/inputs/crowds.js";

export interface NeighbourPeer {
  /** Takes in the crowd's new places, and asks round every unit. */
  run(): void;
  /** How many the last run found near each unit. */
  readonly counts: Uint32Array;
  within(x: number, y: number): number[];
}

/** Points per leaf. Of 4, 8, 16, 32 and its default 64, the fastest on this scene. */
const LEAF_SIZE = 16;
const HASH_CELL = 2 * SIGHT;
const MOST_NEIGHBOURS = 1024;

function rebuilt({ x, y }: Crowd): KDBush {
  const tree = new KDBush(x.length, LEAF_SIZE, Uint16Array);
  for (let id = 0; id < x.length; id++) tree.add(x[id], y[id]);
  return tree.finish();
}

function kdbushPeer(crowd: Crowd, askAll: (tree: KDBush, counts: Uint32Array) => void): NeighbourPeer {
  const counts = new Uint32Array(crowd.x.length);
  let tree = rebuilt(crowd);
  const run = (): void => {
    tree = rebuilt(crowd);
    askAll(tree, counts);
  };
  return { run, counts, within: (x, y) => tree.within(x, y, SIGHT) };
}

/** A batch may ask in any order, so this one goes in the tree's own, which suits the cache, and allocates nothing. */
export function kdbushBatch(crowd: Crowd): NeighbourPeer {
  const out = new Uint32Array(MOST_NEIGHBOURS);
  return kdbushPeer(crowd, (tree, counts) => {
    const { ids, coords } = tree;
    for (let i = 0; i < ids.length; i++) counts[ids[i]] = tree.withinInto(coords[2 * i], coords[2 * i + 1], SIGHT, out);
  });
}

export function kdbushSingly(crowd: Crowd): NeighbourPeer {
  const { x, y } = crowd;
  return kdbushPeer(crowd, (tree, counts) => {
    for (let id = 0; id < x.length; id++) counts[id] = tree.within(x[id], y[id], SIGHT).length;
  });
}

/** A `Map` from a cell's number to its ids. Only a unit that changes cell touches it, and a query reads four cells. */
export function mapHash({ x, y, side }: Crowd): NeighbourPeer {
  const cells = new Map<number, number[]>();
  const homes = new Int32Array(x.length).fill(-1);
  const counts = new Uint32Array(x.length);
  const out = new Uint32Array(MOST_NEIGHBOURS);
  const cellOf = (coordinate: number): number => (Math.max(coordinate, 0) / HASH_CELL) | 0;

  const rehome = (id: number, key: number): void => {
    const old = cells.get(homes[id]);
    if (old) {
      old[old.indexOf(id)] = old[old.length - 1];
      old.pop();
    }
    const cell = cells.get(key);
    if (cell) cell.push(id);
    else cells.set(key, [id]);
    homes[id] = key;
  };
  const ask = (atX: number, atY: number): number => {
    let count = 0;
    for (let row = cellOf(atY - SIGHT); row <= cellOf(atY + SIGHT); row++) {
      for (let column = cellOf(atX - SIGHT); column <= cellOf(atX + SIGHT); column++) {
        const cell = cells.get(row * side + column);
        if (!cell) continue;
        for (const id of cell) if ((x[id] - atX) ** 2 + (y[id] - atY) ** 2 <= SIGHT * SIGHT) out[count++] = id;
      }
    }
    return count;
  };
  const run = (): void => {
    for (let id = 0; id < x.length; id++) {
      const key = cellOf(y[id]) * side + cellOf(x[id]);
      if (key !== homes[id]) rehome(id, key);
    }
    for (let id = 0; id < x.length; id++) counts[id] = ask(x[id], y[id]);
  };
  return { run, counts, within: (atX, atY) => Array.from(out.subarray(0, ask(atX, atY))) };
}
