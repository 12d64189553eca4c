// Ability 5. It keeps a plan for the rest of the game. At each decision it plays a fixed number of changed plans out on
// copies of the game, and keeps each change that lowers the danger: lives lost, and how near the other creeps came.
import { Random } from "../../../index.js";
import type { TowersCommand } from "../commands.js";
import type { Simulation } from "../simulation.js";
import type { Habits } from "./adviser.js";
import { EDITS } from "./edits.js";
import { prepareStep, runTrial, type Step } from "./plan.js";
import { type Strategy, type Wait, waitForMoney } from "./strategy.js";

/** The most waves that a trial looks ahead, which keeps a decision's time from growing with the level. */
const LONGEST_TRIAL = 12;
/** One trial in this many lets the adviser write the rest of the plan anew. */
const REDRAFT_EVERY = 15;
/** How much those drafts love a long route for its own sake. */
const LENGTH_BONUSES = [0, 0.02, 0.06];

/** The opening is made of this many decisions, because the first towers shape all the rest. */
const OPENING_DECISIONS = 4;
/** A trial is given up when it falls this far behind the plan. */
const DANGER_SLACK = 3;

/** A plan that has been played out, with the game as it stood before each step. */
interface Tried {
  readonly steps: readonly Step[];
  readonly before: readonly Simulation[];
  readonly danger: number;
  /** The danger so far as each wave started, by its number. */
  readonly dangerByWave: readonly number[];
}

export class Planner implements Strategy {
  readonly #habits: Habits;
  readonly #trials: number;
  readonly #random = new Random("planner");
  #steps: readonly Step[] = [];
  #plannedAtWave = -1;
  trialsRun = 0;

  constructor(habits: Habits, trials: number) {
    this.#habits = habits;
    this.#trials = trials;
  }

  decide(simulation: Simulation): TowersCommand | Wait {
    const decisions = this.#plannedAtWave < 0 ? OPENING_DECISIONS : Number(this.#plannedAtWave !== simulation.waves.length);
    for (let i = 0; i < decisions; i++) this.#steps = this.#improve(simulation);
    this.#plannedAtWave = simulation.waves.length;
    while (this.#steps.length > 0) {
      const [step, ...later] = this.#steps;
      const prepared = prepareStep(simulation, step);
      if (typeof prepared === "object") return prepared;
      this.#steps = later;
      if (prepared === "impossible") continue;
      const { action, tile } = step;
      const { x, y } = simulation.board.terrain.pointOf(tile);
      return action === "upgrade" || action === "sell" ? { type: action, x, y } : { type: "build", tower: action, x, y };
    }
    return waitForMoney(Infinity);
  }

  #improve(game: Simulation): readonly Step[] {
    const random = this.#random;
    const start = game.copy();
    start.endless = true;
    const lastWave = start.waves.length + Math.min(this.#habits.horizon, LONGEST_TRIAL) + 1;
    const scratch = start.copy();
    let best = this.#record({ steps: [], before: [start], danger: 0, dangerByWave: [] }, 0, this.#steps, this.#habits, lastWave);

    for (let trial = 0; trial < this.#trials; trial++) {
      const redraft = trial % REDRAFT_EVERY === 0;
      // Early steps come up more often: later decisions can still mend the others.
      const from = Math.floor(random.next() * random.next() * best.before.length);
      const simulation = best.before[from];
      const habits = redraft ? this.#someHabits() : this.#habits;
      const steps = redraft ? [] : random.pick(EDITS)({ steps: best.steps.slice(from), simulation, towers: habits.towers, random });
      let promising = true;
      const isPromising = ({ danger, waves }: Simulation): boolean => {
        promising &&= danger < Math.min(best.danger, (best.dangerByWave[waves.length + 1] ?? Infinity) + DANGER_SLACK);
        return promising;
      };
      const played = runTrial(scratch.copyFrom(simulation), steps, { habits, lastWave, isPromising });
      this.trialsRun++;
      if (isPromising(scratch)) best = this.#record(best, from, played, habits, lastWave);
    }
    return best.steps;
  }

  /** Plays a plan again from the step that changed, keeping the game before each step for later trials to start from. */
  #record(old: Tried, from: number, steps: readonly Step[], habits: Habits, lastWave: number): Tried {
    const simulation = old.before[from].copy();
    const before = old.before.slice(0, from);
    const dangerByWave = old.dangerByWave.slice(0, simulation.waves.length + 1);
    const isPromising = ({ danger, waves }: Simulation): boolean => {
      dangerByWave[waves.length] ??= danger;
      return true;
    };
    const played = runTrial(simulation, steps, { habits, lastWave, isPromising, onStep: (state) => before.push(state) });
    if (played.length === 0) before.push(old.before[from]);
    return { steps: [...old.steps.slice(0, from), ...played], before, danger: simulation.danger, dangerByWave };
  }

  #someHabits(): Habits {
    const { towers } = this.#habits;
    const random = this.#random;
    return { ...this.#habits, lengthBonus: random.pick(LENGTH_BONUSES), towers: random.chance(0.5) ? towers : towers.slice(0, 1) };
  }
}
