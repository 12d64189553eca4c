// What a run does with a budgets file: check against it, or rewrite it.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { checkWritable, readText, writeFile } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import type { Measurer } from "../measure.js";
import { type Check, createRun, type Failure, type Result, type Run } from "../run.js";
import type { Job } from "../scene.js";
import { isSameScene, sceneOf } from "../scenes/index.js";
import { isFailed, isResult, judge, limitsFor, measureBudgets, measureForLimits } from "./check.js";
import { type Budget, EMPTY_BUDGETS, MAX_BUDGETS_BYTES, parseBudgets, withBudgetFor, withLimits } from "./file.js";

export interface BudgetRequest {
  readonly file: string;
  /** Only the budgets of these scenes. */
  readonly scenes?: readonly string[];
  readonly measurer: Measurer;
  readonly onProgress?: (done: number) => void;
}

/** The fields that flags gave. They shape only the budgets that a rewrite adds. */
type Asked = Partial<Pick<Job, "file" | "seed" | "threads" | "routes" | "timeout" | "map">>;

export interface UpdateRequest extends BudgetRequest {
  readonly asked?: Asked;
  readonly onWarning?: (message: string) => void;
}

/** Those of the asked fields that this budget has otherwise. */
function overruled({ job }: Budget, { file, map, ...asked }: Asked): string[] {
  if (file !== undefined && resolve(file) !== resolve(job.file ?? "")) return [];
  const held: Record<string, unknown> = { ...job, ...job.map };
  const takes: readonly string[] = [...sceneOf(job).options, "threads", "timeout", ...Object.keys(map ?? {})];
  return Object.entries({ ...asked, ...map }).flatMap(([field, value]) =>
    // As text, one layer is the same by itself and in a list.
    value !== undefined && takes.includes(field) && String(value) !== String(held[field]) ? [field] : [],
  );
}

function chosen(budgets: readonly Budget[], { file, scenes }: BudgetRequest): readonly Budget[] {
  const missing = scenes?.find((scene) => !budgets.some(({ job }) => isSameScene(job.scene, scene)));
  if (missing) throw fileError(file, undefined, `it has no budget for the scene ${missing}. Add one, or leave that scene out.`);
  return budgets.filter(({ job }) => scenes?.some((scene) => isSameScene(job.scene, scene)) ?? true);
}

export async function checkBudgets(request: BudgetRequest): Promise<Run> {
  const { file, measurer, onProgress } = request;
  const budgets = chosen(parseBudgets(readText(file, MAX_BUDGETS_BYTES), { file }), request);
  const outcomes = await measureBudgets(budgets, measurer, onProgress);
  const checks = outcomes.flatMap((outcome, i) => (isResult(outcome) ? judge(budgets[i], outcome.figures) : []));
  if (outcomes.every(isResult) && checks.every(({ status }) => status === "skipped")) {
    throw fileError(file, undefined, "nothing was checked, because timeOverPeer needs tilesim's repository. Limit relativeTime instead.");
  }
  return createRun(outcomes.filter(isResult), checks, outcomes.filter(isFailed));
}

/** Rewrites the limits from this run. A new or empty file gets all of `jobs`; another gets those whose scene or size it lacks, as asked. */
export async function updateBudgets(request: UpdateRequest, jobs: readonly Job[], add: "nothing" | "scenes" | "sizes"): Promise<Run> {
  const { file, measurer, onProgress, asked = {}, onWarning } = request;
  checkWritable(file);
  const parse = (text: string): Budget[] => parseBudgets(text, { file, unfilled: true });
  let text = existsSync(file) ? readText(file, MAX_BUDGETS_BYTES) : EMPTY_BUDGETS;
  const present = parse(text);
  const covers = (held: Job, job: Job): boolean =>
    isSameScene(held.scene, job.scene) &&
    resolve(held.file ?? "") === resolve(job.file ?? "") &&
    (add === "scenes" || (held.size === job.size && !held.world));
  const lacking = jobs.filter((job) => !present.some((budget) => add === "nothing" || covers(budget.job, job)));
  for (const job of lacking) text = withBudgetFor(text, job, file);

  const budgets = chosen(parse(text), request);
  const outcomes: (Result | Failure)[] = [];
  const checks: Check[] = [];
  for (const budget of budgets) {
    const kept = overruled(budget, asked).join(", ");
    if (kept) onWarning?.(`${file}: ${budget.name} keeps its own ${kept}. Flags shape only a new budget, so change this one in the file.`);
    const outcome = await measureForLimits(budget, measurer);
    outcomes.push(outcome);
    onProgress?.(outcomes.length / budgets.length);
    if (isFailed(outcome)) continue;
    const limits = budget.fixed ? {} : limitsFor(budget, outcome.figures);
    text = withLimits(text, budget, limits);
    checks.push(...judge({ name: budget.name, max: { ...budget.max, ...limits } }, outcome.figures));
  }
  if (outcomes.every(isResult)) writeFile(file, text);
  return createRun(outcomes.filter(isResult), checks, outcomes.filter(isFailed));
}
