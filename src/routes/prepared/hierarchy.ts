// Takes the kernels of assembly/prepared through the stages of building a hierarchy, and tells it of later edits.
import type { Kernels } from "../../engine/generated/kernels.js";
import type { Pacer } from "../../support/pacer.js";
import type { Terrain } from "../terrain.js";
import type { Budget } from "./budget.js";
import type { Survey } from "./survey.js";

const CELL_BYTES = Int32Array.BYTES_PER_ELEMENT;
/** The arena of edges and joins that a build asks for, and the least that is worth a try. Few nodes can still have many edges. */
const ARENA_BYTES_PER_NODE = 200;
const ARENA_BYTES_PER_TILE = 32;
const MIN_ARENA_BYTES_PER_NODE = 110;
/** The rest is kept for the packed copy of the graph. */
const ARENA_SHARE = 0.7;
const MAX_CORE = 4096;
/** Work is counted in edges looked at, never in time, so that the result is the same everywhere. */
const SLICE_WORK = 200_000;
const WORK_PER_TILE = 120;
const CORE_SIZE = 2048;
const CORE_SHARE = 0.4;
/** Each tile that got cheaper costs every search a check, and makes it likelier to be left to A*. */
const MAX_CHEAPER_TILES = 256;
const MAX_EDITED_TILES = 2 ** 16;

/** 0 blocks, which makes it the dearest cost of all. */
export const isCheaper = (cost: number, other: number): boolean => (cost || Infinity) < (other || Infinity);

export class Hierarchy {
  pointer = 0;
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
    const { costs, height, moves } = this.#terrain;
    const cellBytes = costs.length * CELL_BYTES;
    if (uniformCost ? cellBytes > budget.room : moves === 8 || cellBytes + openTiles * MIN_ARENA_BYTES_PER_NODE > budget.room) return false;
    const forEachRow = (kernel: keyof Kernels, from: number, to: number, ...args: number[]): Promise<void> =>
      budget.run({ kernel, tasks: height, threads: 1, args }, pacer.part(from, to));

    const pointer = budget.allocate(kernels.HIERARCHY_BYTES.value);
    this.pointer = pointer;
    this.#cheaperSpots = budget.array(Int32Array, MAX_CHEAPER_TILES);
    kernels.openHierarchy(pointer, this.#terrain.pointer, budget.allocate(cellBytes), uniformCost);
    await forEachRow("markNodes", 0, 0.04, pointer);
    await forEachRow("finishRuns", 0.04, 0.05, pointer);

    const nodes = kernels.hierarchyNodes(pointer);
    const builderBytes = kernels.hierarchyBuilderBytes(nodes);
    const arenaRoom = (budget.room - builderBytes) * ARENA_SHARE;
    if (arenaRoom <= nodes * MIN_ARENA_BYTES_PER_NODE) return false;
    const arenaBytes = Math.floor(Math.min(arenaRoom, nodes * ARENA_BYTES_PER_NODE + costs.length * ARENA_BYTES_PER_TILE) / 8) * 8;
    const builder = budget.allocate(builderBytes);
    const arena = budget.allocate(arenaBytes);
    kernels.openHierarchyBuilder(builder, pointer, arena, arenaBytes);
    await forEachRow("connectNodes", 0.05, 0.15, builder);
    const wanted = Math.floor(Math.min(CORE_SIZE, nodes * CORE_SHARE));
    let remaining = kernels.contractNodes(builder, wanted, 0);
    if (remaining < 0) return false;
    let spent = 0;
    for (; remaining > wanted && spent < WORK_PER_TILE * Math.max(costs.length, 2 ** 16); spent += SLICE_WORK) {
      await pacer.report(0.8 - (0.65 * remaining) / nodes);
      remaining = kernels.contractNodes(builder, wanted, SLICE_WORK);
    }
    const coreSize = Math.abs(remaining);

    const graphBytes = kernels.closeCore(builder);
    if (coreSize > MAX_CORE || graphBytes > budget.room) return false;
    await forEachRow("packNodes", 0.8, 0.82, builder, budget.allocate(graphBytes), graphBytes);
    budget.free(builder);
    budget.free(arena);

    const tableBytes = kernels.coreTableBytes(coreSize);
    if (tableBytes > budget.room) return false;
    kernels.openCoreTable(pointer, budget.allocate(tableBytes));
    await budget.run(
      { kernel: "measureCore", tasks: Math.ceil(coreSize / kernels.CORE_BLOCK.value), args: [pointer] },
      pacer.part(0.82, 1),
    );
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
}
