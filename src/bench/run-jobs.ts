// Runs scenes, or studies of a map, one after another. One that fails is named in the run, and does not stop the others.
import type { Listeners } from "./isolation.js";
import type { Measurer } from "./measure.js";
import { createRun, type Failure, type Result, type Run } from "./run.js";
import type { Job } from "./scene.js";
import { nameOf } from "./scenes/index.js";
import { type StudyRequest, studyApart } from "./study.js";
import { isFailure } from "./user-code.js";

type Outcome = Partial<Pick<Run, "results" | "failures" | "notes">>;

async function runEach(jobs: readonly Job[], work: (job: Job, index: number) => Promise<Outcome>): Promise<Run> {
  const results: Result[] = [];
  const failures: Failure[] = [];
  const notes = new Set<string>();
  for (const [index, job] of jobs.entries()) {
    try {
      const outcome = await work(job, index);
      results.push(...(outcome.results ?? []));
      failures.push(...(outcome.failures ?? []));
      for (const note of outcome.notes ?? []) notes.add(job.cropped ? `At ${job.size}², ${note}` : note);
    } catch (error) {
      if (!isFailure(error)) throw error;
      failures.push({ name: nameOf(job), message: error.message });
    }
  }
  return { ...createRun(results, [], failures), notes: [...notes] };
}

export function runScenes(jobs: readonly Job[], measurer: Measurer, { onProgress }: Listeners): Promise<Run> {
  return runEach(jobs, async (job, index) => {
    onProgress?.(index / jobs.length);
    return { results: [{ name: nameOf(job), job, ...(await measurer({ job })) }] };
  });
}

export function runStudies(jobs: readonly Job[], options: Omit<StudyRequest, "study">, { onProgress, onWarning }: Listeners): Promise<Run> {
  return runEach(jobs, (study, index) =>
    studyApart(
      { ...options, study },
      { onWarning: index === 0 ? onWarning : undefined, onProgress: (done) => onProgress?.((index + done) / jobs.length) },
    ),
  );
}
