// What a run does with a budgets file: check against it, or rewrite it.
import { existsSync } from "node:fs";
import { checkWritable, readText, writeFile } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import { type Check, createRun, type Result, type Run } from "../run.js";
import type { Job } from "../scene.js";
import { judge, limitsFor, type Measurer, measureBudgets, measureForLimits } from "./check.js";
import { type Budget, EMPTY_BUDGETS, MAX_BUDGETS_BYTES, parseBudgets, withBudgetFor, withLimits } from "./file.js";

export interface BudgetRequest {
  readonly file: string;
  /** Only the budgets of these scenes. */
  readonly scenes?: readonly string[];
  readonly measurer: Measurer;
  readonly onProgress: (done: number) => void;
}

function chosen(budgets: readonly Budget[], { file, scenes }: BudgetRequest): readonly Budget[] {
  const missing = scenes?.find((scene) => !budgets.some(({ job }) => job.scene === scene));
  if (missing) throw fileError(file, undefined, `it has no budget for the scene ${missing}. Add one, or leave that scene out.`);
  return budgets.filter(({ job }) => scenes?.includes(job.scene) ?? true);
}

export async function checkBudgets(request: BudgetRequest): Promise<Run> {
  const { file, measurer, onProgress } = request;
  const budgets = chosen(parseBudgets(readText(file, MAX_BUDGETS_BYTES), { file }), request);
  const results = await measureBudgets(budgets, measurer, onProgress);
  const checks = budgets.flatMap((budget, i) => judge(budget, results[i].figures));
  if (checks.every(({ status }) => status === "skipped")) {
    throw fileError(file, undefined, "nothing was checked, because timeOverPeer needs tilesim's repository. Limit relativeTime instead.");
  }
  return createRun(results, checks);
}

/** Rewrites the limits from this run. A new or empty file gets all of `jobs`; another gets those whose scene or size it lacks, as asked. */
export async function updateBudgets(request: BudgetRequest, jobs: readonly Job[], add: "nothing" | "scenes" | "sizes"): Promise<Run> {
  const { file, measurer, onProgress } = request;
  checkWritable(file);
  const parse = (text: string): Budget[] => parseBudgets(text, { file, unfilled: true });
  let text = existsSync(file) ? readText(file, MAX_BUDGETS_BYTES) : EMPTY_BUDGETS;
  const present = parse(text);
  const isPresent = ({ scene, size }: Job): boolean =>
    present.some(({ job }) => add === "nothing" || (job.scene === scene && (add === "scenes" || (job.size === size && !job.world))));
  text = jobs.filter((job) => !isPresent(job)).reduce(withBudgetFor, text);

  const budgets = chosen(parse(text), request);
  const results: Result[] = [];
  const checks: Check[] = [];
  for (const budget of budgets) {
    const result = await measureForLimits(budget, measurer);
    const limits = budget.fixed ? {} : limitsFor(budget, result.figures);
    text = withLimits(text, budget, limits);
    checks.push(...judge({ name: budget.name, max: { ...budget.max, ...limits } }, result.figures));
    onProgress(results.push(result) / budgets.length);
  }
  writeFile(file, text);
  return createRun(results, checks);
}
