// Other schedulers, under tilesim's rules: each gives the same actions in the same order.
import FlatQueue from "flatqueue";
import { Scheduler as Rot } from "rot-js";
import type { Actors } from "../../src/bench/inputs/crowds.js";

export type RunTurn = (act: (id: number, step: number) => number) => void;

/** More than any speed in the scene. */
const STEPS_PER_TURN = 32;

/** Works out when each actor acts next, so that a queue never visits the steps in between. */
class Timetable {
  readonly #speeds: Uint8Array;
  readonly turns: Int32Array;
  readonly steps: Int32Array;

  constructor({ speeds }: Actors) {
    this.#speeds = speeds;
    this.turns = new Int32Array(speeds.length);
    this.steps = new Int32Array(speeds.length);
  }

  /** One number that orders by turn, then step, then id. */
  timeOf(turn: number, step: number, id: number): number {
    return (turn * STEPS_PER_TURN + step) * this.#speeds.length + id;
  }

  /** An actor gains 1 AP in each of its own steps, so it acts again after as many of them as it paid. */
  pay(id: number, cost: number): number {
    const speed = this.#speeds[id];
    const ownSteps = this.steps[id] + cost;
    const turnsAhead = (ownSteps / speed) | 0;
    this.turns[id] += turnsAhead;
    this.steps[id] = ownSteps - turnsAhead * speed;
    return this.timeOf(this.turns[id], this.steps[id], id);
  }
}

/** A binary heap over typed arrays. */
export function flatQueueScheduler(actors: Actors): RunTurn {
  const timetable = new Timetable(actors);
  const queue = new FlatQueue(actors.speeds.length);
  for (const id of actors.speeds.keys()) queue.push(id, timetable.timeOf(0, 0, id));
  let turn = 0;
  return (act) => {
    const end = timetable.timeOf(++turn, 0, 0);
    while ((queue.peekValue() as number) < end) {
      const id = queue.pop() as number;
      queue.push(id, timetable.pay(id, act(id, timetable.steps[id])));
    }
  };
}

/** Its action scheduler. Actors are added again after each action, which spares it a search of its list of repeating ones. */
export function rotScheduler(actors: Actors): RunTurn {
  const timetable = new Timetable(actors);
  const queue = new Rot.Action<number>();
  const endOfTurn = -1;
  // It takes a delay of 0 for none given, so its clock runs one ahead.
  const addAt = (id: number, time: number): unknown => queue.add(id, false, time + 1 - queue.getTime());
  for (const id of actors.speeds.keys()) addAt(id, timetable.timeOf(0, 0, id));
  let turn = 0;
  return (act) => {
    addAt(endOfTurn, timetable.timeOf(turn++, STEPS_PER_TURN - 1, 0));
    for (let id: number = queue.next(); id !== endOfTurn; id = queue.next()) addAt(id, timetable.pay(id, act(id, timetable.steps[id])));
  };
}

/** The rules as they are written, over typed arrays. */
export function literalScheduler({ speeds }: Actors): RunTurn {
  const points = new Int16Array(speeds.length);
  const steps = speeds.reduce((fastest, speed) => Math.max(fastest, speed), 0);
  return (act) => {
    for (let step = 0; step < steps; step++) {
      for (let id = 0; id < speeds.length; id++) {
        if (step >= speeds[id]) continue;
        if (points[id] >= 0) points[id] -= act(id, step);
        points[id]++;
      }
    }
  };
}
