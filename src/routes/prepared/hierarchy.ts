// Takes the kernels of assembly/routes/prepared through the stages of building a contraction hierarchy, and tells it of later edits.
import { CORE_BLOCK, CORE_QUEUE_BYTES, HIERARCHY_BYTES, type Kernels, PATCH_SIDE } from "../../engine/generated/kernels.js";
import { Pacer, type WorkOptions } from "../../support/pacer.js";
import type { Terrain } from "../terrain.js";
import type { Budget } from "./budget.js";
import { arenaBytesFor, type CorePlan, climbEffortFor, planCore, workAllowed } from "./plan.js";
import type { Survey } from "./survey.js";

/** A few milliseconds of contraction, in edges looked at. */
const WORK_PER_SLICE = 400_000;
const CLUTTERED_SHARE = 0.1;
const BEARABLE_CLIMB = 512;
/** Each tile that got cheaper costs every search a check, and makes it likelier to be left to another method. */
const MAX_CHEAPER_TILES = 256;
const MAX_EDITED_TILES = 2 ** 16;

/** 0 blocks, which makes it the dearest cost of all. */
export const isCheaper = (cost: number, other: number): boolean => (cost || Infinity) < (other || Infinity);

export class Hierarchy {
  pointer = 0;
  /** A uniform grid on which many tiles are at corners. */
  cluttered = false;
  /** The tiles of straight way that jump points cover in the time of a climb. */
  climbEffort = 0;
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
    const { costs, width, height, moves, rules, pointer: terrain } = this.#terrain;
    const suits = !rules.geometry.hex && (moves === 4 || (uniformCost > 0 && rules.cutCorners === "never"));
    const cellBytes = kernels.cellBytes(terrain);
    if (!suits || !arenaBytesFor(uniformCost ? 1 : openTiles, costs.length, budget.room - cellBytes)) return false;
    const inOrder = (kernel: keyof Kernels, tasks: number, progress: WorkOptions, ...args: number[]): Promise<void> =>
      budget.run({ kernel, tasks, threads: 1, args }, progress);

    const pointer = budget.allocate(HIERARCHY_BYTES);
    this.pointer = pointer;
    this.#cheaperSpots = budget.array(Int32Array, MAX_CHEAPER_TILES);
    kernels.openHierarchy(pointer, terrain, budget.allocate(cellBytes), uniformCost);
    await inOrder("markNodes", height, pacer.part(0, 0.04), pointer);
    await inOrder("finishRuns", height, pacer.part(0.04, 0.05), pointer);

    const nodes = kernels.hierarchyNodes(pointer);
    this.cluttered = uniformCost > 0 && nodes > openTiles * CLUTTERED_SHARE;
    const core = planCore(nodes, costs.length, budget.room);
    const builderBytes = kernels.hierarchyBuilderBytes(nodes);
    const arenaBytes = arenaBytesFor(nodes, costs.length, budget.room - builderBytes);
    // Without a corner, a straight line answers every search.
    if (!nodes || !arenaBytes) return false;
    const builder = budget.allocate(builderBytes);
    const arena = budget.allocate(arenaBytes);
    kernels.openHierarchyBuilder(builder, pointer, arena, arenaBytes);
    await inOrder("connectNodes", Math.ceil(width / PATCH_SIDE) * Math.ceil(height / PATCH_SIDE), pacer.part(0.05, 0.15), builder);
    if (kernels.isStuck(builder)) return false;
    this.climbEffort = climbEffortFor(kernels.firstEdges(builder) / nodes);
    // Wide streets with ragged sides: jump points cross the whole map sooner than a climb is done.
    if (this.climbEffort > Math.max(width + height, BEARABLE_CLIMB)) return false;
    const coreSize = await this.#contract(builder, nodes, core, new Pacer(pacer.part(0.15, 0.75)));
    if (coreSize > core.largest) return false;

    const graphBytes = kernels.closeCore(builder);
    if (graphBytes > budget.room) return false;
    await inOrder("packNodes", height, pacer.part(0.75, 0.77), builder, budget.allocate(graphBytes), graphBytes);
    budget.free(builder);
    budget.free(arena);
    return this.#measureCore(coreSize, pacer.part(0.77, 1));
  }

  /** False when the grid has changed so much that the hierarchy is of no more use. */
  noteEdit(spot: number, before: number, after: number): boolean {
    const builtCosts = this.#builtCosts;
    const built = builtCosts.get(spot) ?? before;
    if (after === built) builtCosts.delete(spot);
    else builtCosts.set(spot, built);
    const spots = this.#cheaperSpots;
    if (isCheaper(before, built)) spots[spots.indexOf(spot)] = spots[--this.#cheaperCount];
    if (isCheaper(after, built)) spots[this.#cheaperCount++] = spot;
    this.budget.kernels.noteEdits(this.pointer, +(builtCosts.size > 0), spots.byteOffset, this.#cheaperCount);
    return this.#cheaperCount <= MAX_CHEAPER_TILES && builtCosts.size <= MAX_EDITED_TILES;
  }

  /** Returns how many nodes are left for the core. */
  async #contract(builder: number, nodes: number, core: CorePlan, pacer: Pacer): Promise<number> {
    const { kernels } = this.budget;
    const allowed = (remaining: number): number => workAllowed(this.#terrain.costs.length, nodes, remaining);
    let remaining = nodes;
    for (let spent = 0; remaining > core.wanted && spent < allowed(remaining) && !kernels.isStuck(builder); spent += WORK_PER_SLICE) {
      await pacer.report(1 - Math.sqrt(Math.sqrt(remaining / nodes)));
      remaining = kernels.contractNodes(builder, core.wanted, WORK_PER_SLICE);
    }
    return remaining;
  }

  async #measureCore(coreSize: number, progress: WorkOptions): Promise<boolean> {
    const { budget, pointer } = this;
    const tableBytes = budget.kernels.coreTableBytes(coreSize);
    const threads = Math.min(budget.threads, Math.floor((budget.room - tableBytes) / CORE_QUEUE_BYTES));
    if (threads < 1) return false;
    budget.kernels.openCoreTable(pointer, budget.allocate(tableBytes));
    const queues = budget.allocate(threads * CORE_QUEUE_BYTES);
    await budget.run({ kernel: "measureCore", tasks: Math.ceil(coreSize / CORE_BLOCK), threads, args: [pointer, queues] }, progress);
    budget.free(queues);
    return true;
  }
}
