// What stands behind grid.prepare(): a hierarchy that answers plain searches, and landmarks that steer those it cannot.
import type { Engine } from "../../engine/engine.js";
import { BLOCKED } from "../../engine/generated/kernels.js";
import { Pacer } from "../../support/pacer.js";
import type { Terrain } from "../terrain.js";
import type { Aid } from "../watcher.js";
import { Budget } from "./budget.js";
import { Hierarchy, isCheaper } from "./hierarchy.js";
import { Landmarks } from "./landmarks.js";
import { surveyCosts } from "./survey.js";

export const DEFAULT_MAX_MEMORY = 256 * 2 ** 20;
/** Over fewer tiles than this a plain search is as quick. Among many small obstacles it is quick for longer, and a climb is slow. */
const CLOSE_BY = 24;
const CLOSE_BY_IN_CLUTTER = 64;
/** A small map's tables stay in the cache, so there the distance is at most this share of its width plus height. */
const CLOSE_BY_SHARE = 1 / 16;
const HIERARCHY_PROGRESS = 0.7;

export class Preparation implements Aid {
  readonly #engine: Engine;
  readonly #terrain: Terrain;
  #hierarchy: Hierarchy | undefined;
  #landmarks: Landmarks | undefined;

  constructor(engine: Engine, terrain: Terrain) {
    this.#engine = engine;
    this.#terrain = terrain;
  }

  get active(): boolean {
    return !!(this.#hierarchy ?? this.#landmarks);
  }

  /** Leaves the grid unprepared if it throws. */
  async build(maxMemory: number, pacer: Pacer): Promise<void> {
    const terrain = this.#terrain;
    const survey = surveyCosts(terrain);
    this.clear();
    try {
      // Searches need room too, so a small engine keeps half of what it has left.
      const { limit, used } = this.#engine.memory;
      const plain = terrain.lease.kernels.terrainRules(terrain.pointer) === 0;
      const room = plain && survey.openTiles > 1 ? Math.min(maxMemory, (limit - used) / 2) : 0;
      const hierarchy = new Hierarchy(new Budget(this.#engine, room), terrain);
      this.#hierarchy = hierarchy;
      if (!(await hierarchy.build(survey, new Pacer(pacer.part(0, HIERARCHY_PROGRESS))))) this.#dropHierarchy();
      this.#landmarks = new Landmarks(new Budget(this.#engine, hierarchy.budget.room), terrain);
      if (!(await this.#landmarks.build(survey, !!this.#hierarchy, new Pacer(pacer.part(HIERARCHY_PROGRESS, 1))))) this.#dropLandmarks();
      await pacer.report(1);
    } catch (error) {
      this.clear();
      throw error;
    } finally {
      this.#attach();
    }
  }

  /** Call it after the terrain has the new cost. */
  costChanged(spot: number, before: number, after: number): void {
    if (!this.active) return;
    if (isCheaper(after, before) && !this.#landmarks?.mend(spot)) this.#dropLandmarks();
    if (!this.#hierarchy?.noteEdit(spot, before, after)) this.#dropHierarchy();
    this.#attach();
  }

  costsReplaced(): void {
    this.clear();
    this.#attach();
  }

  ready(options: number): void {
    if (options & BLOCKED) this.#hierarchy?.doubt();
  }

  async readyForBatch(options: number): Promise<void> {
    this.ready(options);
  }

  /** Frees everything, without touching the terrain, which may be gone. */
  clear(): void {
    this.#dropHierarchy();
    this.#dropLandmarks();
  }

  #dropHierarchy(): void {
    this.#hierarchy?.budget.release();
    this.#hierarchy = undefined;
  }

  #dropLandmarks(): void {
    this.#landmarks?.budget.release();
    this.#landmarks = undefined;
  }

  #attach(): void {
    const { lease, pointer, width, height } = this.#terrain;
    const closeBy = Math.min(this.#hierarchy?.cluttered ? CLOSE_BY_IN_CLUTTER : CLOSE_BY, (width + height) * CLOSE_BY_SHARE);
    lease.kernels.attachPreparation(pointer, this.#hierarchy?.pointer ?? 0, this.#landmarks?.pointer ?? 0, closeBy);
  }
}
