import { type Engine, Scheduler } from "tilesim";

export interface Actor {
  speed: number;
  ap: number;
  cost: number;
}

export interface Cell {
  /** After the step. */
  ap: number;
  acted: boolean;
}

/** Runs the scheduler and returns, by turn and by actor, a cell for each step that the actor took part in. */
export function traceTurns(engine: Engine, actors: Actor[], turns: number, jitter: boolean): Cell[][][] {
  const scheduler = new Scheduler(engine, jitter ? { jitter: { seed: 1 } } : {});
  try {
    actors.forEach(({ speed, ap }, id) => {
      scheduler.add(id, { speed, ap });
      // An effect that ticks in each of the actor's steps is a way to watch every one of them.
      scheduler.addEffect(id, { kind: "watch", ticks: Infinity, everySteps: 1 });
    });
    return Array.from({ length: turns }, () => {
      const cells = actors.map((): Cell[] => []);
      const acted = new Set<number>();
      scheduler.runTurn(
        (id) => {
          acted.add(id);
          return actors[id].cost;
        },
        (id) => cells[id].push({ ap: scheduler.ap(id), acted: acted.delete(id) }),
      );
      return cells;
    });
  } finally {
    scheduler.dispose();
  }
}
