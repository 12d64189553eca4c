import type { Engine } from "../engine/engine.js";
import { Lease } from "../engine/lease.js";
import { Random, type Seed } from "../random/random.js";
import { checkFunction, checkInteger, checkOptions, invalidArgument } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { MAX_ID } from "../support/map.js";
import type { BatchListener } from "./batch.js";
import { type Effect, NEXT_TURN, type TickListener } from "./effects.js";
import { LIMIT } from "./roster.js";
import { MAX_KIND_LENGTH, MAX_TICKS, readTimeline, writeTimeline } from "./save.js";
import { NOBODY, Timeline } from "./timeline.js";
import { ENDLESS } from "./timers.js";

/** Rules for what actions cost. */
export interface SchedulerOptions {
  /** Adds −1, 0 or +1 to every cost, drawn from this seed. Off by default. */
  jitter?: { seed: Seed };
  /** No action costs less, even after jitter. The default is 1. */
  minCost?: number;
}

/** An actor as it joins. */
export interface ActorOptions {
  /** The steps it takes part in each turn, which is the AP it gains: 0 to 10,000. */
  speed: number;
  /** Its action points: −10,000 to 10,000. The default is 0. */
  ap?: number;
}

/** Decides who acts when, from speeds and action points (AP). */
export class Scheduler {
  readonly #lease: Lease;
  readonly #timeline: Timeline;
  #running = false;

  constructor(engine: Engine, options: SchedulerOptions = {}) {
    const { jitter, minCost = 1 } = checkOptions("the scheduler's options", options, ["jitter", "minCost"]);
    checkInteger("minCost", minCost, 1, LIMIT);
    const random = jitter === undefined ? undefined : new Random(checkOptions("jitter", jitter, ["seed"]).seed);
    this.#lease = new Lease(engine, "Scheduler");
    this.#timeline = this.#lease.setUp(() => new Timeline(this.#lease));
    this.#timeline.minCost = minCost;
    this.#timeline.jitter = random;
  }

  /** Restores what `save()` wrote, at the same place in its turn. */
  static load(engine: Engine, bytes: Uint8Array): Scheduler {
    const scheduler = new Scheduler(engine);
    scheduler.#lease.setUp(() => readTimeline(scheduler.#timeline, bytes));
    return scheduler;
  }

  /** The number of actors. */
  get size(): number {
    return this.#open().roster.size;
  }

  /** The number of turns finished. */
  get turn(): number {
    return this.#open().turn;
  }

  /** The step that the turn has reached, from 0. It is −1 once the last step is over, until the next turn starts. */
  get step(): number {
    const { step } = this.#open();
    return step < LIMIT ? step : -1;
  }

  /** Whether this id is in use. */
  has(id: number): boolean {
    return this.#open().roster.has(id);
  }

  /** Adds an actor under an id from 0 to 4,194,303. One added during a turn starts in the next. */
  add(id: number, options: ActorOptions): void {
    const { roster } = this.#open();
    checkInteger("id", id, 0, MAX_ID);
    const { speed, ap = 0 } = checkOptions("the actor's options", options, ["speed", "ap"]);
    if (roster.has(id))
      throw new TilesimError("DUPLICATE_ID", `Actor ${id} is already in the scheduler. Remove it first, or use another id.`);
    roster.add(id, checkInteger("speed", speed, 0, LIMIT), -checkInteger("ap", ap, -LIMIT, LIMIT));
    this.#timeline.disturbed = true;
  }

  /** Removes an actor and its effects. It never acts again, even if it was ready in this step. */
  remove(id: number): void {
    const { roster, effects } = this.#with(id);
    roster.remove(id);
    effects.removeAll(id);
    this.#timeline.disturbed = true;
  }

  /** An actor's AP at this moment. */
  ap(id: number): number {
    return this.#with(id).ap(id);
  }

  /** Sets an actor's AP, which holds at once. */
  setAp(id: number, ap: number): void {
    this.#with(id).setAp(id, checkInteger("ap", ap, -LIMIT, LIMIT));
  }

  /** The speed that an actor was last given. */
  speed(id: number): number {
    return this.#with(id).roster.nextSpeed[id];
  }

  /** Sets an actor's speed, which holds from the next turn. */
  setSpeed(id: number, speed: number): void {
    this.#with(id).roster.nextSpeed[id] = checkInteger("speed", speed, 0, LIMIT);
  }

  /** Starts a timed effect, in place of any of the same kind on this actor. */
  addEffect(id: number, effect: Effect): void {
    const timeline = this.#with(id);
    const { kind, ticks, everySteps } = checkOptions("the effect", effect, ["kind", "ticks", "everySteps"]);
    if (typeof kind !== "string" || !kind || kind.length > MAX_KIND_LENGTH) {
      throw invalidArgument("kind", `a string of 1 to ${MAX_KIND_LENGTH} characters`, kind);
    }
    if (ticks !== Infinity) checkInteger("ticks", ticks, 1, MAX_TICKS);
    const step = everySteps === undefined ? NEXT_TURN : timeline.stepsTaken(id) + checkInteger("everySteps", everySteps, 1, MAX_TICKS) - 1;
    timeline.effects.add({ id, kind, ticks: ticks === Infinity ? ENDLESS : ticks, everySteps: everySteps ?? 0, step });
  }

  /** Ends an effect without a last tick, and says whether the actor had it. */
  removeEffect(id: number, kind: string): boolean {
    return this.#with(id).effects.remove(id, kind);
  }

  /** A new list of an actor's running effects, by kind. */
  effects(id: number): Effect[] {
    const timers = this.#with(id).effects.of(id);
    return timers.map(({ kind, ticks, everySteps }) => {
      const effect = { kind, ticks: ticks === ENDLESS ? Infinity : ticks };
      return everySteps ? { ...effect, everySteps } : effect;
    });
  }

  /** Runs a turn, or the rest of one. `act` is called for each action and returns its cost, from 1 to 10,000. */
  runTurn(act: (id: number, step: number) => number, onTick?: TickListener): void {
    checkFunction("runTurn's callback", act);
    const timeline = this.#enter(onTick);
    try {
      while (timeline.offer(onTick) !== NOBODY) {
        const cost = timeline.runActions(act);
        this.#lease.check();
        timeline.charge(cost);
      }
    } finally {
      this.#running = false;
    }
  }

  /** Like `runTurn`, but faster: `act` is called once for each step, with all its ready actors, and fills in their costs. */
  runTurnInBatches(act: BatchListener, onTick?: TickListener): void {
    checkFunction("runTurnInBatches's callback", act);
    const timeline = this.#enter(onTick);
    try {
      timeline.runBatches(act, onTick);
    } finally {
      this.#running = false;
    }
  }

  /** The id of the actor to act now, or −1 as the turn ends. It gives the same actor until `spend()` is called. */
  next(onTick?: TickListener): number {
    const timeline = this.#enter(onTick);
    try {
      return timeline.offer(onTick);
    } finally {
      this.#running = false;
    }
  }

  /** Pays for the action that `next()` offered. */
  spend(cost: number): void {
    const timeline = this.#idle();
    if (!timeline.offered) throw new TilesimError("INVALID_STATE", "No action is waiting for its cost. Call next() before spend().");
    timeline.charge(cost);
  }

  /** The whole state as bytes, in the middle of a turn too. */
  save(): Uint8Array<ArrayBuffer> {
    return writeTimeline(this.#open());
  }

  /** Returns the scheduler's memory to the engine. */
  dispose(): void {
    this.#lease.release();
    this.#timeline.disturbed = true;
  }

  /** The same as `dispose()`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #open(): Timeline {
    this.#lease.check();
    return this.#timeline;
  }

  #with(id: number): Timeline {
    if (this.has(id)) return this.#timeline;
    throw new TilesimError("UNKNOWN_ID", `There is no actor ${checkInteger("id", id, 0, MAX_ID)} in the scheduler. Add it first.`);
  }

  #idle(): Timeline {
    if (!this.#running) return this.#open();
    throw new TilesimError("INVALID_STATE", "A callback cannot run a turn, or call next() or spend(). Return the action's cost.");
  }

  #enter(onTick: TickListener | undefined): Timeline {
    if (onTick !== undefined) checkFunction("onTick", onTick);
    const timeline = this.#idle();
    this.#running = true;
    return timeline;
  }
}
