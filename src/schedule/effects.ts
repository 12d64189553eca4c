import { LIMIT, type Roster } from "./roster.js";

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

export interface Timer extends Effect {
  id: number;
  /** The step of this turn at whose end it ticks next. */
  step: number;
}

/** The running effects, by actor and by the step in which they tick. */
export class Effects {
  readonly #roster: Roster;
  readonly #byActor = new Map<number, Map<string, Timer>>();
  readonly #byStep = new Map<number, Timer[]>();
  #sorted: Timer[] | undefined;

  constructor(roster: Roster) {
    this.#roster = roster;
  }

  /** By kind, so that the order never depends on history. */
  of(id: number): Timer[] {
    return [...(this.#byActor.get(id)?.values() ?? [])].sort(inOrder);
  }

  add(timer: Timer): void {
    this.remove(timer.id, timer.kind);
    this.#byActor.set(timer.id, (this.#byActor.get(timer.id) ?? new Map<string, Timer>()).set(timer.kind, timer));
    this.#enqueue(timer);
  }

  remove(id: number, kind: string): boolean {
    const timers = this.#byActor.get(id);
    const timer = timers?.get(kind);
    if (!timers || !timer) return false;
    // It may be queued, and is skipped there.
    timer.ticks = 0;
    timers.delete(kind);
    if (timers.size === 0) this.#byActor.delete(id);
    return true;
  }

  removeAll(id: number): void {
    for (const kind of this.#byActor.get(id)?.keys() ?? []) this.remove(id, kind);
  }

  /** Starts a turn. Call it before the roster rolls over, while last turn's speeds are known. */
  rollOver(): void {
    for (const [id, timers] of this.#byActor) {
      for (const timer of timers.values()) {
        timer.step = timer.everySteps ? timer.step - this.#roster.turnSpeed[id] : TURN_END;
        this.#enqueue(timer, this.#roster.nextSpeed[id]);
      }
    }
  }

  /** Counts the next tick at the end of this step, and returns its effect. */
  takeTick(step: number): Timer | undefined {
    const queue = this.#byStep.get(step);
    if (!queue) return undefined;
    if (queue !== this.#sorted) this.#sorted = queue.sort(inOrder).reverse();
    for (let timer = queue.pop(); timer; timer = queue.pop()) {
      if (timer.ticks === 0) continue;
      timer.step = timer.everySteps ? step + timer.everySteps : NEXT_TURN;
      if (--timer.ticks === 0) this.remove(timer.id, timer.kind);
      else this.#enqueue(timer);
      return timer;
    }
    this.#byStep.delete(step);
    return undefined;
  }

  /** Forgets the queues of steps that the turn never reached, whose actors were removed. */
  endTurn(): void {
    if (this.#byStep.size > 0) this.#byStep.clear();
  }

  #enqueue(timer: Timer, speed = this.#roster.turnSpeed[timer.id]): void {
    if (timer.step >= (timer.everySteps ? speed : NEXT_TURN)) return;
    const queue = this.#byStep.get(timer.step);
    if (queue) queue.push(timer);
    else this.#byStep.set(timer.step, [timer]);
  }
}

function inOrder(a: Timer, b: Timer): number {
  return a.id - b.id || (a.kind < b.kind ? -1 : 1);
}
