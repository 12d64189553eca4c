// Scenes with many actors or units: one to 40 tiles, so 100,000 at a size of 2000.
import { type Neighbours, Scheduler, UnitIndex } from "../../index.js";
import { TIME_AND_MEMORY } from "../figures.js";
import { type Actors, Crowd, countFor, drawActors, SIGHT, Stage } from "../inputs/crowds.js";
import type { JobContext, Scene, Workload } from "../scene.js";

export interface SchedulerWorkload extends Workload {
  readonly actors: Actors;
  readonly stage: Stage;
}

function schedulerScene(name: string, about: string, runTurn: (turns: Scheduler, stage: Stage) => void): Scene<SchedulerWorkload> {
  return {
    name,
    about,
    item: "action",
    options: ["size", "seed"],
    measures: TIME_AND_MEMORY,
    setUp({ engine, size, seed }) {
      const actors = drawActors(countFor(size), seed);
      const turns = new Scheduler(engine);
      for (const [id, speed] of actors.speeds.entries()) turns.add(id, { speed });
      const stage = new Stage(actors);
      const workload = {
        actors,
        stage,
        items: 0,
        round() {
          runTurn(turns, stage);
          workload.items = stage.endTurn();
        },
      };
      return workload;
    },
  };
}

export const scheduler = schedulerScene(
  "scheduler",
  "one turn of an actor per 40 tiles, with speeds and costs from 5 to 20",
  (turns, { act }) => turns.runTurn(act),
);
export const schedulerBatch = schedulerScene("scheduler-batch", "the same with runTurnInBatches", (turns, { actAll }) =>
  turns.runTurnInBatches(actAll),
);

export interface NeighboursWorkload extends Workload {
  readonly crowd: Crowd;
  /** What the last round found near this unit. */
  found(id: number): ArrayLike<number>;
}

function placeCrowd({ engine, size, seed }: JobContext): { crowd: Crowd; units: UnitIndex } {
  const crowd = new Crowd(countFor(size), seed);
  const units = new UnitIndex(engine, { width: crowd.side, height: crowd.side });
  for (const [id, x] of crowd.x.entries()) units.add(id, x, crowd.y[id]);
  return { crowd, units };
}

function moveEach(units: UnitIndex, { x, y }: Crowd): void {
  for (let id = 0; id < x.length; id++) units.move(id, x[id], y[id]);
}

function withinEachScene(name: string, about: string, move: (units: UnitIndex, crowd: Crowd) => void): Scene<NeighboursWorkload> {
  return {
    name,
    about,
    item: "unit",
    options: ["size", "seed"],
    measures: TIME_AND_MEMORY,
    setUp(context) {
      const { crowd, units } = placeCrowd(context);
      let near: Neighbours;
      return {
        crowd,
        before: () => crowd.wander(),
        items: crowd.x.length,
        round() {
          move(units, crowd);
          near = units.withinEach(SIGHT);
        },
        found: (id) => near.ids.subarray(near.first[id], near.first[id] + near.count[id]),
      };
    },
  };
}

export const neighbours = withinEachScene("neighbours", `a unit per 40 tiles: a move call each, then withinEach(${SIGHT})`, moveEach);
export const neighboursBatch = withinEachScene("neighbours-batch", "the same with moveAll", (units, { x, y }) => units.moveAll(x, y));

export const neighboursSingly: Scene<NeighboursWorkload> = {
  ...neighbours,
  name: "neighbours-singly",
  about: "the same, with one move and one within call per unit",
  setUp(context) {
    const { crowd, units } = placeCrowd(context);
    const { x, y } = crowd;
    const counts = new Uint32Array(x.length);
    return {
      crowd,
      before: () => crowd.wander(),
      items: x.length,
      round() {
        moveEach(units, crowd);
        for (let id = 0; id < x.length; id++) counts[id] = units.within(x[id], y[id], SIGHT).length;
      },
      // Keeping every list would time the garbage collector, so they are asked for again.
      found: (id) => units.within(x[id], y[id], SIGHT).slice(0, counts[id]),
    };
  },
};
