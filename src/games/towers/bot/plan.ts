// A plan is an order of moves, each made as soon as it can be. A trial plays one out on a copy of the game.
import type { TowerType } from "../settings.js";
import type { Simulation } from "../simulation.js";
import { type Habits, purchases, towerToSell } from "./adviser.js";
import { RETRY_TICKS, type Wait, waitForMoney, waitForTick } from "./strategy.js";

export interface Step {
  readonly action: TowerType | "upgrade" | "sell";
  readonly tile: number;
}

export const isBuild = ({ action }: Step): boolean => action !== "upgrade" && action !== "sell";

/** What a step must wait for, or "impossible", or a function that makes it. The real game and the trials both go by this. */
export function prepareStep(simulation: Simulation, { action, tile }: Step): Wait | "impossible" | (() => void) {
  if (action === "sell" || action === "upgrade") {
    const tower = simulation.towerAt(tile);
    if (!tower) return "impossible";
    if (action === "sell") return () => simulation.sell(tower);
    const { upgraded } = tower.weapon;
    if (!upgraded) return "impossible";
    return upgraded.price > simulation.money ? waitForMoney(upgraded.price) : () => simulation.upgrade(tower, upgraded);
  }
  const weapon = simulation.board.weapons[action];
  if (!simulation.isFree(tile)) return "impossible";
  if (weapon.price > simulation.money) return waitForMoney(weapon.price);
  if (simulation.creeps.anyOn(tile)) return waitForTick(nextTry(simulation.tick));
  // Tries fall on fixed ticks, so that it does not matter how often this is asked in between.
  if (simulation.creeps.end > 0 && simulation.tick % RETRY_TICKS !== 0) return waitForTick(nextTry(simulation.tick));
  const flow = simulation.flowWith(tile);
  return typeof flow === "string" ? "impossible" : () => simulation.build(weapon, tile, flow);
}

const nextTry = (tick: number): number => tick - (tick % RETRY_TICKS) + RETRY_TICKS;

function advisedStep(simulation: Simulation, habits: Habits, refused: ReadonlySet<number>, maySell: boolean): Step | undefined {
  const tower = habits.sells && maySell ? towerToSell(simulation, habits) : undefined;
  if (tower) return { action: "sell", tile: tower.tile };
  const options = purchases(simulation, habits).filter(({ tile }) => !refused.has(tile));
  if (options.length === 0) return undefined;
  const { tile, weapon } = options.reduce((best, option) => (option.worth > best.worth ? option : best));
  return { action: weapon.rank > 1 ? "upgrade" : weapon.type, tile };
}

export interface TrialOptions {
  /** Who goes on when the steps run out. */
  readonly habits: Habits;
  /** The trial stops when this many waves have started. */
  readonly lastWave: number;
  /** Is asked whenever the trial stops to think, and ends it by saying no. */
  readonly isPromising: (simulation: Simulation) => boolean;
  /** Is told of each step that is made or waited for, with the game as it stood when the step came up. */
  readonly onStep?: (before: Simulation) => void;
}

/** Plays steps on `simulation`, which it changes. Returns those that were possible, with the adviser's after them. */
export function runTrial(simulation: Simulation, steps: readonly Step[], { habits, lastWave, isPromising, onStep }: TrialOptions): Step[] {
  const { board } = simulation;
  const played: Step[] = [];
  const refused = new Set<number>();
  const goesOn = (): boolean =>
    isPromising(simulation) &&
    simulation.waves.length < lastWave &&
    (simulation.waves.length < board.waves.length || simulation.waves.some((wave) => wave.remaining > 0));
  let soldAtWave = -1;
  for (let next = 0; goesOn(); next++) {
    const step = steps[next] ?? advisedStep(simulation, habits, refused, soldAtWave !== simulation.waves.length);
    if (!step) {
      simulation.run(Infinity, Infinity, true);
      continue;
    }
    if (step.action === "sell") soldAtWave = simulation.waves.length;
    const before = onStep && simulation.copy();
    let prepared = prepareStep(simulation, step);
    while (typeof prepared === "object" && goesOn()) {
      simulation.run(prepared.tick, prepared.money, true);
      prepared = prepareStep(simulation, step);
    }
    if (prepared === "impossible") {
      if (next >= steps.length) refused.add(step.tile);
      continue;
    }
    if (typeof prepared === "function") prepared();
    played.push(step);
    if (before) onStep(before);
  }
  return played;
}
