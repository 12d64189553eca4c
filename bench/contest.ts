// One scene against one rival: first their answers, then their times, taken in turns.
import { Bench } from "tinybench";
import type { BuiltInWorkload, Contender, Job, Scene, Workload } from "../src/bench/scene.js";
import { sceneOf } from "../src/bench/scenes/index.js";
import { timeRound } from "../src/bench/timing.js";
import { createEngine } from "../src/index.js";
import { mean, median, quantile } from "../src/support/statistics.js";

export interface Opponent extends Contender {
  /** Called when each side has done the same rounds. Throws unless their answers agree. */
  verify(): void;
  /** What tilesim's last routes cost above this side's, as shares, where they need not be the cheapest. */
  excesses?(): number[] | undefined;
}

export interface Rival {
  readonly name: string;
  /** The names of the scenes that it can be set against. */
  readonly scenes: readonly string[];
  open(ours: Workload, job: Job): Opponent | Promise<Opponent>;
}

export function rival<Work extends Workload>(
  name: string,
  scenes: readonly Scene<Work>[],
  open: (ours: Work, job: Job) => Opponent | Promise<Opponent>,
): Rival {
  return { name, scenes: scenes.map((scene) => scene.name), open };
}

export interface Pace {
  /** The most times that each side takes its turn. At least three are taken, unless rounds are very long. */
  readonly heats: number;
  /** Each side repeats whole rounds for at least this long in a heat. */
  readonly heatMilliseconds: number;
  /** No more heats start after this. */
  readonly patienceMilliseconds: number;
}

export interface Outcome {
  /** Median nanoseconds per item. */
  readonly ours: number;
  readonly theirs: number;
  /** Their time over ours, heat by heat. */
  readonly ratios: readonly number[];
  /** The time of `prepare()`, or of the round in which approximate routes survey the map, and the most memory that it took at once. */
  readonly prepare?: { readonly milliseconds: number; readonly bytes: number };
  /** What approximate routes cost above the cheapest, as shares. */
  readonly excess?: { readonly mean: number; readonly p99: number };
}

const FEWEST_HEATS = 3;
const MOST_CHECKED_ROUNDS = 5;

/** Plays both sides in step, which also warms them up. Quick rounds are checked several times, since state builds up over turns. */
export async function checkAnswers(ours: Contender, theirs: Opponent, milliseconds: number): Promise<void> {
  const began = performance.now();
  for (let round = 0; round === 0 || (round < MOST_CHECKED_ROUNDS && performance.now() - began < milliseconds); round++) {
    await timeRound(ours);
    await timeRound(theirs);
    theirs.verify();
  }
}

/** Mean nanoseconds per item of each contender, in the order given. */
async function runHeat(contenders: readonly Contender[], milliseconds: number): Promise<number[]> {
  const bench = new Bench({ time: milliseconds, iterations: 1, warmup: false, throws: true });
  contenders.forEach((contender, i) => {
    const task = async (): Promise<object> => {
      const start = performance.now();
      const round = await timeRound(contender);
      return { overriddenDuration: round.milliseconds / round.items, overriddenIterationCost: performance.now() - start };
    };
    bench.add(String(i), task, { async: true });
  });
  return (await bench.run()).map(({ result }) => (result.state === "completed" ? result.latency.mean * 1e6 : Number.NaN));
}

async function preparationOf(ours: BuiltInWorkload): Promise<Outcome["prepare"]> {
  const phase = ours.phases?.().find(({ name }) => name === "prepare" || name === "first round");
  return phase && { milliseconds: phase.milliseconds, bytes: (await ours.counters?.())?.preparedMemory ?? 0 };
}

export async function runContest(against: Rival, job: Job, pace: Pace): Promise<Outcome> {
  using engine = await createEngine({ threads: job.threads });
  const ours = await sceneOf(job).setUp({ ...job, engine });
  const theirs = await against.open(ours, job);
  await checkAnswers(ours, theirs, pace.patienceMilliseconds / 4);
  const excesses = theirs.excesses?.();

  const heats: number[][] = [];
  const began = performance.now();
  const patience = (): number => pace.patienceMilliseconds * (heats.length < FEWEST_HEATS ? FEWEST_HEATS : 1);
  while (heats.length < pace.heats && performance.now() - began < patience()) {
    heats.push(await runHeat([ours, theirs], pace.heatMilliseconds));
  }
  return {
    ours: median(heats.map(([time]) => time)),
    theirs: median(heats.map(([, time]) => time)),
    ratios: heats.map(([ourTime, theirTime]) => theirTime / ourTime),
    prepare: await preparationOf(ours),
    excess: excesses && { mean: mean(excesses), p99: quantile(excesses, 0.99) },
  };
}
