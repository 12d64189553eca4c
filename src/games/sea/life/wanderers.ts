// The façade of assembly/sea/wanderers.ts.
import { MAX_DRAWS, WANDERERS_BYTES } from "../../../engine/generated/kernels.js";
import type { SeaLease } from "../../../engine/sea-lease.js";
import type { Point, Random } from "../../../index.js";
import { keepStateIn } from "../../../random/random.js";
import { EMPTY_PLAN, NO_PLAN } from "../map/plan.js";
import type { Waters } from "../map/waters.js";
import type { SeaSettings } from "../settings/types.js";
import type { Units } from "./units.js";

export class Wanderers {
  readonly #kernels: SeaLease["kernels"];
  readonly #pointer: number;
  readonly #snag: Int32Array;

  /** The kernel draws from `random` too from now on. */
  constructor(lease: SeaLease, waters: Waters, units: Units, random: Random, { monsters, flocks }: SeaSettings) {
    const state = lease.array(Int32Array, random.state.length);
    keepStateIn(random, state);
    this.#kernels = lease.kernels;
    this.#pointer = lease.allocate(WANDERERS_BYTES) | 0;
    this.#snag = lease.array(Int32Array, 3);
    const rules = [monsters.wanderRange, monsters.maxReputation, monsters.shallowChance, +flocks] as const;
    lease.kernels.setUpWanderers(this.#pointer, waters.pointer, units.pointer, state.byteOffset, this.#snag.byteOffset, ...rules);
  }

  /** Steps the units of a scheduler's batch from a place on, and returns the place of the first that has more to do than a step. */
  coast(ids: Uint32Array, place: number): number {
    return this.#kernels.coast(this.#pointer, ids.byteOffset, place, ids.length);
  }

  /** The first steps of a straight line, or NO_PLAN if something is in their way. */
  planStraight(id: number, toX: number, toY: number, steps: number): number {
    return this.#kernels.planStraight(this.#pointer, id, toX, toY, steps);
  }

  /** The way to a random point round a centre, straight or else by `planDetour`. Empty if no draw will do. */
  drawCourse(id: number, centreX: number, centreY: number, planDetour: (to: Point) => number): number {
    const snag = this.#snag;
    for (let draws = MAX_DRAWS; ; draws = snag[2]) {
      const plan = this.#kernels.drawCourse(this.#pointer, id, centreX, centreY, draws);
      if (plan !== NO_PLAN) return plan;
      const detour = planDetour({ x: snag[0], y: snag[1] });
      if (detour > EMPTY_PLAN) return detour;
    }
  }
}
