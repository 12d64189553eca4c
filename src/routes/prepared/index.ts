// What stands behind grid.prepare(): a contraction hierarchy that answers searches, and landmarks that steer those it cannot.
import type { Engine } from "../../engine/engine.js";
import { ANSWERED, PREPARATION_BYTES, RECENT_SEARCHES, STEERED } from "../../engine/generated/kernels.js";
import { Pacer, type WorkOptions } from "../../support/pacer.js";
import type { Terrain } from "../terrain.js";
import type { PreparationReport } from "../types.js";
import type { Watcher } from "../watcher.js";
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

export class Preparation implements Watcher {
  readonly #engine: Engine;
  readonly #terrain: Terrain;
  #hierarchy: Hierarchy | undefined;
  #landmarks: Landmarks | undefined;
  /** How each recent search fared, and after that the kernels' record. It is held only while something is built. */
  #record: Uint8Array | undefined;

  constructor(engine: Engine, terrain: Terrain) {
    this.#engine = engine;
    this.#terrain = terrain;
  }

  get active(): boolean {
    return !!this.#record;
  }

  get report(): PreparationReport {
    const fates = this.#record?.subarray(0, RECENT_SEARCHES).filter(Boolean) ?? new Uint8Array();
    const share = (wanted: number): number => fates.filter((fate) => fate === wanted).length / (fates.length || 1);
    return {
      hierarchy: !!this.#hierarchy,
      landmarks: this.#landmarks?.lanes ?? 0,
      bytes: (this.#hierarchy?.budget.held ?? 0) + (this.#landmarks?.budget.held ?? 0),
      searches: fates.length,
      answered: share(ANSWERED),
      steered: share(STEERED),
    };
  }

  /** Leaves the grid unprepared if it is stopped or fails, and as it was if the options are refused. */
  async build(maxMemory: number, options: WorkOptions): Promise<void> {
    if (options.signal?.aborted) this.costsReplaced();
    const pacer = new Pacer(options);
    const terrain = this.#terrain;
    const survey = surveyCosts(terrain);
    this.costsReplaced();
    try {
      // Searches need room too, so a small engine keeps half of what it has left.
      const { limit, used } = this.#engine.memory;
      const linked = terrain.lease.kernels.hasShortLinks(terrain.pointer);
      const room = !linked && survey.openTiles > 1 ? Math.min(maxMemory, (limit - used) / 2) : 0;
      const hierarchy = new Hierarchy(new Budget(this.#engine, room), terrain);
      this.#hierarchy = hierarchy;
      if (!(await hierarchy.build(survey, new Pacer(pacer.part(0, HIERARCHY_PROGRESS))))) this.#dropHierarchy();
      this.#landmarks = new Landmarks(new Budget(this.#engine, hierarchy.budget.room), terrain);
      if (!(await this.#landmarks.build(survey, !!this.#hierarchy, new Pacer(pacer.part(HIERARCHY_PROGRESS, 1))))) this.#dropLandmarks();
      if (this.#landmarks?.gains() === false) {
        this.#dropLandmarks();
        // Routes make no detours here, and so jump points are as quick as a climb.
        if (survey.uniformCost && !hierarchy.cluttered) this.#dropHierarchy();
      }
      await pacer.report(1);
      this.#attach();
    } catch (error) {
      this.clear();
      throw error;
    }
  }

  /** Call it after the terrain has the new cost. */
  costChanged(spot: number, before: number, after: number): void {
    if (!this.active) return;
    if (this.#landmarks?.noteEdit(spot, isCheaper(after, before)) === false) this.#dropLandmarks();
    if (this.#hierarchy?.noteEdit(spot, before, after) === false) this.#dropHierarchy();
    this.#attach();
  }

  costsReplaced(): void {
    this.clear();
    this.#attach();
  }

  /** Frees the tables, without touching the terrain, which may be gone. */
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
    if (!this.#hierarchy && !this.#landmarks) {
      lease.kernels.detachPreparation(pointer);
      lease.free(this.#record?.byteOffset ?? 0);
      this.#record = undefined;
      return;
    }
    this.#record ??= lease.array(Uint8Array, RECENT_SEARCHES + PREPARATION_BYTES);
    const recent = this.#record.byteOffset;
    const closeBy = Math.min(this.#hierarchy?.cluttered ? CLOSE_BY_IN_CLUTTER : CLOSE_BY, (width + height) * CLOSE_BY_SHARE);
    lease.kernels.attachPreparation(
      pointer,
      recent + RECENT_SEARCHES,
      this.#hierarchy?.pointer ?? 0,
      this.#landmarks?.pointer ?? 0,
      closeBy,
      this.#hierarchy?.climbEffort ?? 0,
      recent,
    );
  }
}
