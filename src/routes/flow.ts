import { FIELD_BYTES, OUT_OF_ROOM, PAUSED, START_COSTS } from "../engine/generated/kernels.js";
import { checkNumber, checkOptions, invalidArgument } from "../support/checks.js";
import type { Point } from "../support/map.js";
import { Overlay } from "./overlay.js";
import { SpotList } from "./spot-list.js";
import type { Terrain } from "./terrain.js";
import type { FlowField, FlowFieldOptions } from "./types.js";
import type { Workspace } from "./workspace.js";

const FIELD_OPTIONS = ["maxCost", "blocked", "into", "stopAt", "startCosts"] as const;
/** Keeps the dearest route's price within 2⁶⁰. */
const MAX_START_COST = 1e9;

export interface FieldRequest {
  goals: number[];
  startCosts: Float64Array | undefined;
  maxCost: number;
  into: FlowField | undefined;
  overlay: Overlay;
}

export function readFieldRequest(terrain: Terrain, goals: readonly Point[], options: FlowFieldOptions): FieldRequest {
  const tiles = terrain.costs.length;
  const { maxCost = Infinity, blocked, stopAt, into, startCosts } = checkOptions("the flow field's options", options, FIELD_OPTIONS);
  checkNumber("maxCost", maxCost, 0, Infinity);
  const fits = into?.costs instanceof Float64Array && into.next instanceof Int32Array && into.costs.length === tiles;
  if (into !== undefined && !(fits && into.next.length === tiles)) throw invalidArgument("into", `a flow field of ${tiles} tiles`, into);
  const spots = terrain.spots("goals", goals);
  if (startCosts !== undefined && startCosts?.length !== goals.length) {
    throw invalidArgument("startCosts.length", `${goals.length}, one for each goal`, startCosts?.length);
  }
  const checked = (cost: number): number => checkNumber("Each of startCosts", cost, -MAX_START_COST, MAX_START_COST);
  const overlay = new Overlay(terrain, blocked, stopAt, true);
  return { goals: spots, startCosts: startCosts && Float64Array.from(startCosts, checked), maxCost, into, overlay };
}

/** Makes flow fields in one workspace, one at a time. */
export class FieldMaker {
  readonly #terrain: Terrain;
  readonly #space: Workspace;
  readonly #goals: SpotList;
  #record = 0;
  #startCosts = 0;
  #request!: FieldRequest;
  #options = 0;
  /** Making views costs as much as a small field. */
  #views: (FlowField & { of: Uint32Array }) | undefined;

  constructor(terrain: Terrain, space: Workspace) {
    this.#terrain = terrain;
    this.#space = space;
    this.#goals = new SpotList(terrain.lease);
  }

  begin(request: FieldRequest, options: number): void {
    const { lease } = this.#terrain;
    const { goals, startCosts, overlay } = request;
    this.#record ||= lease.allocate(FIELD_BYTES);
    this.#goals.set(goals);
    lease.free(this.#startCosts);
    this.#startCosts = 0;
    if (startCosts) {
      const copy = lease.array(Float64Array, goals.length);
      copy.set(startCosts);
      this.#startCosts = copy.byteOffset;
    }
    this.#request = request;
    this.#options = options | overlay.rules | (startCosts ? START_COSTS : 0);
    this.#restart();
  }

  /** Returns true once the field is done. */
  advance(work: number): boolean {
    const { kernels } = this.#terrain.lease;
    const space = this.#space;
    const outcome = this.#request.overlay.during(() => kernels.advanceField(space.pointer, this.#record, work));
    if (outcome !== OUT_OF_ROOM) return outcome !== PAUSED;
    const larger = Math.max(space.larger, kernels.fieldBytesPerTile(space.pointer) * this.#terrain.costs.length);
    try {
      space.resize(larger);
    } finally {
      this.#restart();
    }
    return false;
  }

  /** The finished field, as views of the workspace. */
  get answer(): FlowField {
    const { lease, costs: ground } = this.#terrain;
    if (this.#views?.of !== this.#space.words) {
      const arena = lease.kernels.arenaOf(this.#space.pointer) >>> 0;
      const costs = lease.view(Float64Array, arena, ground.length);
      this.#views = { costs, next: lease.view(Int32Array, arena + costs.byteLength, ground.length), of: this.#space.words };
    }
    return this.#views;
  }

  release(): void {
    this.#goals.release();
    this.#terrain.lease.free(this.#record);
    this.#terrain.lease.free(this.#startCosts);
  }

  #restart(): void {
    const { startCosts, maxCost } = this.#request;
    const lowest = startCosts?.reduce((a, b) => Math.min(a, b), MAX_START_COST) ?? 0;
    const { pointer, length } = this.#goals;
    this.#terrain.lease.kernels.beginField(
      this.#space.pointer,
      this.#record,
      pointer,
      length,
      this.#startCosts,
      lowest,
      maxCost,
      this.#options,
    );
  }
}
