import { type Interval, mean, meanInterval, rateInterval, sum } from "../support/statistics.js";
import type { Fields } from "./fields.js";
import type { Measure } from "./games/game.js";
import type { GameName } from "./games/index.js";
import type { Outcome } from "./job.js";
import type { Plan } from "./plan.js";

export interface Estimate {
  /** A rate from 0 to 1, or a mean. Null when every run failed. */
  value: number | null;
  /** The 95% confidence interval. Null with fewer than two runs to go by. */
  interval: Interval | null;
}

interface CombinationSummary {
  values: Fields;
  runs: number;
  failed: number;
  measures: Record<string, Estimate>;
}

/** What `tilesim sweep --json` prints. */
export interface SweepSummary {
  game: GameName;
  source: string;
  runs: number;
  failed: number;
  firstFailure: { run: number; error: string } | null;
  combinations: CombinationSummary[];
}

function estimate({ kind }: Measure, samples: readonly number[]): Estimate {
  if (samples.length < 2) return { value: samples[0] ?? null, interval: null };
  return { value: mean(samples), interval: kind === "rate" ? rateInterval(sum(samples), samples.length) : meanInterval(samples) };
}

/** Sums up outcomes that arrive in run order, and holds the samples of one combination at a time. */
export class Tally {
  readonly summary: SweepSummary;
  readonly #plan: Plan;
  #samples: number[][];

  constructor(plan: Plan) {
    this.#plan = plan;
    this.#samples = plan.game.measures.map(() => []);
    this.summary = { game: plan.spec.game, source: plan.source, runs: 0, failed: 0, firstFailure: null, combinations: [] };
  }

  add(outcome: Outcome): void {
    const { summary } = this;
    const run = ++summary.runs;
    if ("error" in outcome) {
      summary.failed++;
      summary.firstFailure ??= { run, error: outcome.error };
    } else {
      this.#plan.game.measures.forEach(({ name, of }, i) => {
        this.#samples[i].push(Number(of ? of(outcome.cells) : outcome.cells[name]));
      });
    }
    if (run % this.#plan.spec.seeds.length === 0) this.#closeCombination(run);
  }

  #closeCombination(lastRun: number): void {
    const { game, spec } = this.#plan;
    this.summary.combinations.push({
      values: this.#plan.valuesOf(lastRun),
      runs: spec.seeds.length,
      failed: spec.seeds.length - this.#samples[0].length,
      measures: Object.fromEntries(game.measures.map((measure, i) => [measure.name, estimate(measure, this.#samples[i])])),
    });
    this.#samples = game.measures.map(() => []);
  }
}
