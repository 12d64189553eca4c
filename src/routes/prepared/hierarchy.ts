// Takes the kernels of assembly/prepared through the stages of building a hierarchy, and tells it of later edits.

import type { Kernels } from "../../engine/generated/kernels.js";
import { CORE_BLOCK, HIERARCHY_BYTES } from "../../engine/generated/kernels.js";
import { Pacer, type WorkOptions } from "../../support/pacer.js";
import type { Terrain } from "../terrain.js";
import type { Budget } from "./budget.js";
import type { Survey } from "./survey.js";

/** The arena of edges and joins that a build asks for, and the least that is worth a try. Few nodes can still have many edges. */
const ARENA_BYTES_PER_NODE = 200;
const ARENA_BYTES_PER_TILE = 32;
const MIN_ARENA_BYTES_PER_NODE = 100;
/** The rest is kept for the packed copy of the graph. */
const ARENA_SHARE = 0.7;
/** The core's table takes 4 bytes for each pair of its nodes, which comes to at most 64 MiB, a share per tile and 40% of the room. */
const MAX_CORE = 4096;
const CORE_PAIRS_PER_TILE = 16;
/** Few nodes are contracted so soon that there is time to fill a larger table, which shortens every climb. */
const FEW_NODES = 6000;
const CORE_PAIRS_PER_TILE_IF_FEW = 36;
const ROOM_PER_CORE_PAIR = 10;
/** Taking out the easiest nodes is quick, and halves the table. */
const CORE_SHARE = 0.7;
const CLUTTERED_SHARE = 0.1;
/** Work is counted in edges looked at, never in time, so that the result is the same everywhere. */
const WORK_PER_SLICE = 200_000;
const WORK_PER_TILE = 100;
const LEAST_WORK = 8_000_000;
const MOST_WORK = 450_000_000;
/** Each tile that got cheaper costs every search a check, and makes it likelier to be left to A*. */
const MAX_CHEAPER_TILES = 256;
const MAX_EDITED_TILES = 2 ** 16;

/** 0 blocks, which makes it the dearest cost of all. */
export const isCheaper = (cost: number, other: number): boolean => (cost || Infinity) < (other || Infinity);

/** How often a count must be halved to come down to another. */
const halvings = (from: number, to: number): number => 32 - Math.clz32(from / to / 2);

export class Hierarchy {
  pointer = 0;
  /** A uniform grid on which many tiles are at corners. */
  cluttered = false;
  readonly #terrain: Terrain;
  /** What each edited tile cost when the hierarchy was built, by spot. */
  readonly #builtCosts = new Map<number, number>();
  #cheaperSpots!: Int32Array;
  #cheaperCount = 0;

  constructor(
    readonly budget: Budget,
    terrain: Terrain,
  ) {
    this.#terrain = terrain;
  }

  /** False if the grid does not suit a hierarchy, or it does not fit. */
  async build({ uniformCost, openTiles }: Survey, pacer: Pacer): Promise<boolean> {
    const { budget } = this;
    const { kernels } = budget;
    const { costs, height, moves, pointer: terrain } = this.#terrain;
    const cellBytes = kernels.cellBytes(terrain);
    const leastBytes = cellBytes + (uniformCost ? 0 : openTiles * MIN_ARENA_BYTES_PER_NODE);
    if (leastBytes > budget.room || (moves === 8 && !uniformCost)) return false;
    const forEachRow = (kernel: keyof Kernels, from: number, to: number, ...args: number[]): Promise<void> =>
      budget.run({ kernel, tasks: height, threads: 1, args }, pacer.part(from, to));

    const pointer = budget.allocate(HIERARCHY_BYTES);
    this.pointer = pointer;
    this.#cheaperSpots = budget.array(Int32Array, MAX_CHEAPER_TILES);
    kernels.openHierarchy(pointer, terrain, budget.allocate(cellBytes), uniformCost);
    await forEachRow("markNodes", 0, 0.04, pointer);
    await forEachRow("finishRuns", 0.04, 0.05, pointer);

    const nodes = kernels.hierarchyNodes(pointer);
    this.cluttered = uniformCost > 0 && nodes > openTiles * CLUTTERED_SHARE;
    const pairsPerTile = uniformCost && nodes <= FEW_NODES ? CORE_PAIRS_PER_TILE_IF_FEW : CORE_PAIRS_PER_TILE;
    const maxCore = Math.min(MAX_CORE, Math.sqrt(Math.min(costs.length * pairsPerTile, budget.room / ROOM_PER_CORE_PAIR)));
    const builderBytes = kernels.hierarchyBuilderBytes(nodes);
    const arenaRoom = (budget.room - builderBytes) * ARENA_SHARE;
    if (arenaRoom <= nodes * MIN_ARENA_BYTES_PER_NODE) return false;
    const arenaBytes = Math.floor(Math.min(arenaRoom, nodes * ARENA_BYTES_PER_NODE + costs.length * ARENA_BYTES_PER_TILE) / 8) * 8;
    const builder = budget.allocate(builderBytes);
    const arena = budget.allocate(arenaBytes);
    kernels.openHierarchyBuilder(builder, pointer, arena, arenaBytes);
    await forEachRow("connectNodes", 0.05, 0.15, builder);
    if (kernels.contractNodes(builder, 0, 0) < 0) return false;
    const coreSize = await this.#contract(builder, nodes, Math.floor(Math.min(maxCore, nodes * CORE_SHARE)), pacer.part(0.15, 0.75));
    if (coreSize > maxCore) return false;

    const graphBytes = kernels.closeCore(builder);
    if (graphBytes > budget.room) return false;
    await forEachRow("packNodes", 0.75, 0.77, builder, budget.allocate(graphBytes), graphBytes);
    budget.free(builder);
    budget.free(arena);

    const tableBytes = kernels.coreTableBytes(coreSize);
    if (tableBytes > budget.room) return false;
    kernels.openCoreTable(pointer, budget.allocate(tableBytes));
    const tasks = Math.ceil(coreSize / CORE_BLOCK);
    await budget.run({ kernel: "measureCore", tasks, args: [pointer] }, pacer.part(0.77, 1));
    return true;
  }

  /** False when the grid has changed so much that the hierarchy is of no more use. */
  noteEdit(spot: number, before: number, after: number): boolean {
    const built = this.#builtCosts.get(spot) ?? before;
    if (after === built) this.#builtCosts.delete(spot);
    else this.#builtCosts.set(spot, built);
    const spots = this.#cheaperSpots;
    if (isCheaper(before, built)) spots[spots.indexOf(spot)] = spots[--this.#cheaperCount];
    if (isCheaper(after, built)) spots[this.#cheaperCount++] = spot;
    this.doubt();
    return this.#cheaperCount <= MAX_CHEAPER_TILES && this.#builtCosts.size <= MAX_EDITED_TILES;
  }

  /** From now on, its routes are checked against the grid. */
  doubt(): void {
    this.budget.kernels.doubtHierarchy(this.pointer, this.#cheaperSpots.byteOffset, this.#cheaperCount);
  }

  /** Returns the size of the core. Each halving of the nodes earns a share of the work, so that a hopeless case is given up early. */
  async #contract(builder: number, nodes: number, coreSize: number, work: WorkOptions): Promise<number> {
    const pacer = new Pacer(work);
    const share = Math.min(MOST_WORK, LEAST_WORK + WORK_PER_TILE * this.#terrain.costs.length) / (1 + halvings(nodes, coreSize));
    let remaining = nodes;
    for (let spent = 0; remaining > coreSize && spent < share * (1 + halvings(nodes, remaining)); spent += WORK_PER_SLICE) {
      await pacer.report(1 - Math.sqrt(Math.sqrt(remaining / nodes)));
      remaining = this.budget.kernels.contractNodes(builder, coreSize, WORK_PER_SLICE);
    }
    return Math.abs(remaining);
  }
}
