import type { Lease } from "../engine/lease.js";
import type { Random } from "../random/random.js";
import { checkInteger } from "../support/checks.js";
import { MAX_ID } from "../support/map.js";
import { Batch, type BatchListener } from "./batch.js";
import { Effects, type TickListener, TURN_END } from "./effects.js";
import { BLOCKS_PER_SCAN, LIMIT, Roster } from "./roster.js";

export const NOBODY = -1;
export const BETWEEN_TURNS = TURN_END + 1;
export const PAST_EVERYBODY = MAX_ID + 1;

/** Walks a turn, step by step and id by id. It can stop anywhere: `step` and `position` say exactly where it is. */
export class Timeline {
  readonly roster: Roster;
  readonly effects: Effects;
  turn = 0;
  step = BETWEEN_TURNS;
  /** The lowest id that has not finished this step. */
  position = 0;
  /** Whether the actor at `position` was offered its action and has yet to pay. */
  offered = false;
  minCost = 1;
  jitter: Random | undefined = undefined;
  /** Whether anything has changed that the ids in hand may not reflect. */
  disturbed = false;
  readonly #lease: Lease;
  readonly #batch: Batch;
  /** The part of `roster.ready` still to be walked, and the first live block after the scan that it came from. */
  #head = 0;
  #count = 0;
  #nextBlock = 0;

  constructor(lease: Lease) {
    this.#lease = lease;
    this.roster = new Roster(lease);
    this.effects = new Effects(this.roster);
    this.#batch = new Batch(lease, this.roster);
  }

  /** The steps that an actor has finished in this turn, which is the AP it has gained. */
  stepsTaken(id: number): number {
    return Math.min(this.roster.turnSpeed[id], id < this.position ? this.step + 1 : this.step);
  }

  ap(id: number): number {
    return this.stepsTaken(id) - this.roster.due[id];
  }

  setAp(id: number, ap: number): void {
    const woken = ap >= 0 && this.ap(id) < 0 && id >= this.position;
    this.roster.due[id] = this.stepsTaken(id) - ap;
    this.disturbed = true;
    if (!woken) return;
    // It may belong among the ids in hand, so that scan is made again.
    if (this.#count > 0) this.#nextBlock -= BLOCKS_PER_SCAN;
    this.#head = this.#count = 0;
  }

  /** Moves on to the next action and returns its actor, or ends the turn and returns NOBODY. */
  offer(onTick: TickListener | undefined): number {
    do {
      const { ready, due, turnSpeed } = this.roster;
      for (; this.#head < this.#count; this.#head++) {
        const id = ready[this.#head];
        // Since the scan, the actor may have acted, been stunned or been removed.
        if (id < this.position || due[id] > this.step || turnSpeed[id] === 0) continue;
        this.position = id;
        this.offered = true;
        return id;
      }
    } while (this.#advance(onTick));
    return NOBODY;
  }

  /**
   * Runs the offered action, and those after it in its scan for as long as nothing needs a second look.
   * Returns the cost of the last one, which is left on offer to be charged.
   */
  runActions(act: (id: number, step: number) => number): number {
    const { step, minCost } = this;
    const { ready, due } = this.roster;
    const last = this.jitter ? this.#head : this.#count - 1;
    for (let head = this.#head, id = this.position; ; id = this.position = ready[++head]) {
      const cost = act(id, step);
      if (head === last || this.disturbed || !(Number.isInteger(cost) && cost >= minCost && cost <= LIMIT)) {
        // A free action may have dropped the scan.
        this.#head = Math.min(head, this.#count);
        return cost;
      }
      due[id] += cost;
    }
  }

  /** Pays for the offered action. An actor that was removed during it pays nothing. */
  charge(cost: number): void {
    const id = this.position;
    if (this.roster.turnSpeed[id] > 0) this.#pay(id, checkInteger("An action's cost", cost, 1, LIMIT));
    this.position = id + 1;
    this.offered = false;
  }

  /** Runs a turn, or the rest of one, a whole step at a time. */
  runBatches(act: BatchListener, onTick: TickListener | undefined): void {
    do {
      if (this.step < TURN_END && this.position < PAST_EVERYBODY) this.#runBatch(act);
    } while (this.#advance(onTick));
  }

  /** Takes up a turn at the present step, from the roster alone. */
  resume(): void {
    this.roster.listLiveBlocks(this.roster.turnSpeed);
    this.#enterStep();
  }

  #pay(id: number, cost: number): void {
    this.roster.due[id] += Math.max(this.minCost, this.jitter ? cost + this.jitter.int(3) - 1 : cost);
  }

  /** Until the batch is paid for, the step stands where it stood, so that a throw or a save leaves all of it to do. */
  #runBatch(act: BatchListener): void {
    const { ids, costs } = this.#batch.collect(this.step, this.position);
    this.#head = this.#count = this.#nextBlock = 0;
    this.offered = this.disturbed = false;
    if (ids.length > 0) {
      act(ids, costs, this.step);
      this.#lease.check();
      if (this.disturbed || this.jitter || !this.#batch.charge(ids.length, this.minCost)) this.#chargeEach(ids, costs);
    }
    this.position = PAST_EVERYBODY;
    this.#nextBlock = this.roster.liveBlocks;
  }

  /** A removed actor pays nothing, and one that was stunned meanwhile may be left at 0. */
  #chargeEach(ids: Uint32Array, costs: Int32Array): void {
    const { due, turnSpeed } = this.roster;
    for (let i = 0; i < ids.length; i++) {
      const cost = costs[i];
      if ((cost >= 1 && cost <= LIMIT) || turnSpeed[ids[i]] === 0 || (cost === 0 && due[ids[i]] > this.step)) continue;
      checkInteger(`costs[${i}], the cost of actor ${ids[i]},`, cost, 1, LIMIT);
    }
    for (let i = 0; i < ids.length; i++) if (costs[i] > 0 && turnSpeed[ids[i]] > 0) this.#pay(ids[i], costs[i]);
  }

  /** Does the next thing that is not an action: a scan, the ticks, or the start of a step. False once the turn has ended. */
  #advance(onTick: TickListener | undefined): boolean {
    this.offered = false;
    this.#head = this.#count = 0;
    if (this.step === BETWEEN_TURNS) {
      this.effects.rollOver();
      this.roster.rollOver();
      this.step = this.position = 0;
      this.#enterStep();
    } else if (this.#nextBlock < this.roster.liveBlocks) {
      this.#count = this.roster.collectReady(this.roster.ready, this.#nextBlock, BLOCKS_PER_SCAN, this.step);
      this.#nextBlock += BLOCKS_PER_SCAN;
      this.disturbed = false;
    } else {
      this.position = PAST_EVERYBODY;
      this.effects.tick(this.step, onTick, this.#lease);
      if (this.step === TURN_END) return this.#endTurn();
      this.step++;
      this.position = 0;
      this.#enterStep();
    }
    return true;
  }

  #enterStep(): void {
    this.#nextBlock = 0;
    this.roster.dropFinishedBlocks(this.step);
    if (this.roster.liveBlocks === 0) this.step = Math.max(this.step, TURN_END);
  }

  #endTurn(): false {
    this.effects.endTurn();
    this.step = BETWEEN_TURNS;
    this.turn++;
    return false;
  }
}
