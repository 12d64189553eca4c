import type { Lease } from "../engine/lease.js";
import { LIMIT, type Roster } from "./roster.js";
import { ENDLESS, EVERY_STEPS, ID, STEP, TICKS, type Timer, TimerQueue, TimerTable } from "./timers.js";

/** Something that lasts for a while, such as poison or haste. The scheduler keeps its time, and the game gives it meaning. */
export interface Effect {
  /** The game's name for it. An actor has one effect of each kind. */
  kind: string;
  /** How many more times it ticks: 1 or more, or Infinity. */
  ticks: number;
  /** Tick after every so many of the actor's own steps. By default it ticks at the end of each whole turn. */
  everySteps?: number;
}

/** Hears each tick of an effect. With `ticksLeft` at 0 the effect is over. */
export type TickListener = (id: number, kind: string, ticksLeft: number) => void;

/** The step after all others, at whose end the effects without `everySteps` tick. */
export const TURN_END = LIMIT;
/** The `step` of an effect that next ticks at the end of the coming turn. */
export const NEXT_TURN = TURN_END + 1;

/** Ended timers that may pile up beyond the number of running ones, before they are swept out. */
const SWEEP_SLACK = 64;

/** The running effects, by actor and by the step in which they tick. */
export class Effects {
  readonly #roster: Roster;
  readonly #table = new TimerTable();
  readonly #byActor = new Map<number, Map<string, number>>();
  readonly #byStep = new Map<number, TimerQueue>();
  /** The one queue that keeps its room from turn to turn. */
  readonly #atTurnEnd = new TimerQueue();
  /** Kept in order, so that a turn's queues are filled in order. */
  readonly #all = new TimerQueue();
  #running = 0;

  constructor(roster: Roster) {
    this.#roster = roster;
  }

  of(id: number): Timer[] {
    const table = this.#table;
    return [...(this.#byActor.get(id)?.values() ?? [])].sort((a, b) => table.compare(a, b)).map((row) => table.read(row));
  }

  add(timer: Timer): void {
    const { id, kind } = timer;
    this.remove(id, kind);
    const isQueued = this.#byStep.size > 0 || this.#atTurnEnd.length > 0;
    if (!isQueued && this.#all.length > 2 * this.#running + SWEEP_SLACK) this.#all.sweep(this.#table);
    const row = this.#table.add(timer);
    this.#byActor.set(id, (this.#byActor.get(id) ?? new Map<string, number>()).set(kind, row));
    this.#running++;
    this.#all.push(row);
    if (timer.everySteps ? timer.step < this.#roster.turnSpeed[id] : timer.step === TURN_END) this.#queueAt(timer.step).push(row);
  }

  remove(id: number, kind: string): boolean {
    const rows = this.#byActor.get(id);
    const row = rows?.get(kind);
    if (!rows || row === undefined) return false;
    this.#table.fields[row + TICKS] = 0;
    rows.delete(kind);
    if (rows.size === 0) this.#byActor.delete(id);
    this.#running--;
    return true;
  }

  removeAll(id: number): void {
    for (const kind of this.#byActor.get(id)?.keys() ?? []) this.remove(id, kind);
  }

  /** Starts a turn. Call it before the roster rolls over, while last turn's speeds are known. */
  rollOver(): void {
    if (this.#all.length === 0) return;
    this.#all.sweep(this.#table);
    const { rows, length } = this.#all;
    const { fields } = this.#table;
    const { turnSpeed, nextSpeed } = this.#roster;
    for (let i = 0; i < length; i++) {
      const row = rows[i];
      if (fields[row + EVERY_STEPS] === 0) {
        fields[row + STEP] = TURN_END;
        this.#atTurnEnd.push(row);
      } else {
        fields[row + STEP] -= turnSpeed[fields[row + ID]];
        if (fields[row + STEP] < nextSpeed[fields[row + ID]]) this.#queueAt(fields[row + STEP]).push(row);
      }
    }
    for (const queue of [this.#atTurnEnd, ...this.#byStep.values()]) queue.markSorted();
  }

  /** Runs the ticks that are left at the end of this step. The listener may add effects, or dispose of the lease. */
  tick(step: number, onTick: TickListener | undefined, lease: Lease): void {
    const queue = step === TURN_END ? this.#atTurnEnd : this.#byStep.get(step);
    if (!queue) return;
    const table = this.#table;
    queue.sort(table);
    while (queue.head < queue.length) {
      const row = queue.rows[queue.head++];
      const { fields } = table;
      if (fields[row + TICKS] === 0) continue;
      const id = fields[row + ID];
      const kind = table.kindOf(row);
      const next = fields[row + EVERY_STEPS] ? step + fields[row + EVERY_STEPS] : NEXT_TURN;
      const ticks = fields[row + TICKS] === ENDLESS ? ENDLESS : --fields[row + TICKS];
      fields[row + STEP] = next;
      if (ticks === 0) this.remove(id, kind);
      else if (next < this.#roster.turnSpeed[id]) this.#queueAt(next).push(row);
      onTick?.(id, kind, ticks === ENDLESS ? Infinity : ticks);
      lease.check();
    }
    this.#byStep.delete(step);
  }

  /** Also forgets the queues of steps that the turn never reached, whose actors were removed. */
  endTurn(): void {
    this.#atTurnEnd.clear();
    if (this.#byStep.size > 0) this.#byStep.clear();
  }

  #queueAt(step: number): TimerQueue {
    let queue = step === TURN_END ? this.#atTurnEnd : this.#byStep.get(step);
    if (!queue) {
      queue = new TimerQueue();
      this.#byStep.set(step, queue);
    }
    return queue;
  }
}
