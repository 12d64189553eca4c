// `tilesim bench --map`: the same seeded trips on one map, run in each way and by the user's own pathfinder.
import { mean, median, quantile, sum } from "../support/statistics.js";
import { digAndBuild } from "./inputs/edits.js";
import { drawTrips, terrainMap } from "./inputs/maps.js";
import { endWithParent, type Listeners, type Reporter, requestIsolated } from "./isolation.js";
import { costIn, disagreement, excessOf } from "./routes/answers.js";
import { type Course, mapFile } from "./routes/courses.js";
import { type Answer, type Entrant, enterPathfinder, enterWay, type OurEntrant } from "./routes/entrants.js";
import { type Passes, routeDetail, timeQueries } from "./routes/queries.js";
import type { Failure, Result, RouteStatistics } from "./run.js";
import type { Job } from "./scene.js";
import { nameOf } from "./scenes/index.js";
import { MAP_WAYS } from "./scenes/routes.js";
import { blaming, DEFAULT_TIMEOUT } from "./user-code.js";

export interface StudyRequest {
  /** A job for the scene `map`. */
  readonly study: Job;
  /** The ways to run besides the exact one, by their scenes. By default all, with a limit on the time of `prepare()`. */
  readonly ways?: readonly string[];
  /** The path of the user's pathfinder. */
  readonly against?: string;
}

export interface Study {
  readonly results: readonly Result[];
  readonly failures: readonly Failure[];
  readonly notes: readonly string[];
}

type AfterEdits = Pick<RouteStatistics, "editNanoseconds" | "afterEditsNanoseconds"> & { readonly problem?: string };

/** With these limits, a study of a 4096² map stays under a minute. */
const PREPARE_MILLISECONDS = 20_000;
const AFTER_EDITS_MILLISECONDS = 2000;
/** Work, and not time, so that every machine runs the same trips. A heightmap whose levels are its costs reaches it. */
const ENOUGH = { expansions: 70e6, trips: 8 };
const REHEARSAL = { side: 96, trips: 8 };
/** The share of the progress bar at which each step ends. */
const DONE = { loading: 0.05, settingUp: 0.45, timing: 0.85 };

const subjectOf = ({ study, against }: StudyRequest): string => (against ? `The pathfinder ${against}` : `The study of ${study.file}`);
const costsIn = ({ found }: Passes<Answer>): number[] => found.map(({ verdict }) => costIn(verdict));

function problemIn(passes: Passes<Answer>, exact: Passes<Answer>, { trips }: Course): string | undefined {
  return disagreement(
    passes.found.map(({ verdict }) => verdict),
    costsIn(exact),
    trips,
  );
}

/** How many of the first trips fit in the time that the second timing has. */
function tripsThatFit({ milliseconds }: Passes): number {
  let spent = 0;
  const over = milliseconds.findIndex((time) => {
    spent += time;
    return spent > AFTER_EDITS_MILLISECONDS;
  });
  return over < 0 ? milliseconds.length : over + 1;
}

/** Edits every map that can be, and times the first trips again. Their slowing down is applied to the mean of all trips. */
async function timeAfterEdits(
  entrants: readonly Entrant[],
  before: readonly Passes<Answer>[],
  course: Course,
  seed: string,
  onProgress: (done: number) => void,
): Promise<Map<Entrant, AfterEdits>> {
  const edits = digAndBuild(course.map, seed, course.trips);
  const editable = entrants.flatMap((entrant, i) => (entrant.setCost && edits.length > 0 ? [{ entrant, before: before[i] }] : []));
  const editMilliseconds: number[] = [];
  for (const { entrant } of editable) {
    const start = performance.now();
    for (const { x, y, cost } of edits) await entrant.setCost?.(x, y, cost);
    editMilliseconds.push(performance.now() - start);
  }
  const trips = course.trips.slice(0, Math.min(...editable.map(({ before }) => tripsThatFit(before))));
  const after = await timeQueries(
    editable.map(({ entrant }) => entrant),
    trips,
    { onProgress },
  );
  return new Map(
    editable.map(({ entrant, before: { milliseconds } }, i) => {
      const slowing = sum(after[i].milliseconds) / sum(milliseconds.slice(0, trips.length));
      const problem = problemIn(after[i], after[0], course);
      const times = {
        editNanoseconds: (editMilliseconds[i] * 1e6) / edits.length,
        afterEditsNanoseconds: slowing * mean(milliseconds) * 1e6,
      };
      return [entrant, { ...times, problem: problem && `After ${edits.length} edits: ${problem}` }];
    }),
  );
}

function statisticsOf(entrant: Entrant, passes: Passes<Answer>, exact: Passes<Answer>): RouteStatistics {
  const { milliseconds, firstMilliseconds } = passes;
  const builtLazily = entrant.isLazy ? Math.max(0, firstMilliseconds - sum(milliseconds)) : 0;
  return {
    medianNanoseconds: median(milliseconds) * 1e6,
    p99Nanoseconds: quantile(milliseconds, 0.99) * 1e6,
    setUpMilliseconds: entrant.setUpMilliseconds + builtLazily,
    prepared: entrant.prepared,
    excess: excessOf(costsIn(passes), costsIn(exact)),
  };
}

/** Runs each way on a small map under the same rules, so that the first way's set-up and edits do not pay for compiling the code. */
async function rehearse({ rules, unitSize }: Course, { seed, threads }: Job): Promise<void> {
  const map = await terrainMap(REHEARSAL.side, seed);
  const trips = drawTrips(map, REHEARSAL.trips, seed);
  for (const [scene, way] of Object.entries(MAP_WAYS)) {
    const entrant = await enterWay(scene, way, { map, rules, unitSize, trips, edits: [] }, { threads, onProgress() {} });
    if (typeof entrant === "string") continue;
    for (const trip of trips) entrant.search(trip);
    for (const { x, y, cost } of digAndBuild(map, seed, trips)) entrant.setCost?.(x, y, cost);
    entrant.dispose();
  }
}

/** What a study's own process does. Its engines end with it. */
export async function serveStudy(request: StudyRequest, { onProgress, onWarning }: Reporter): Promise<Study> {
  const { study, ways, against } = request;
  const between = (from: number, to: number) => (done: number) => onProgress(from + done * (to - from));
  if (against) await endWithParent();
  const drawn = await mapFile().lay(study, onWarning);
  await rehearse(drawn, study);
  const patience = {
    threads: study.threads,
    prepareMilliseconds: ways ? undefined : PREPARE_MILLISECONDS,
    onProgress: between(DONE.loading, DONE.settingUp),
  };
  const ours: OurEntrant[] = [];
  const notes: string[] = [];
  for (const [scene, way] of Object.entries(MAP_WAYS)) {
    if (ours.length > 0 && ways && !ways.includes(scene)) continue;
    const entrant = await enterWay(scene, way, drawn, patience);
    if (typeof entrant === "string") notes.push(entrant);
    else ours.push(entrant);
  }
  const subject = subjectOf(request);
  const entrants: Entrant[] = against ? [...ours, await enterPathfinder(against, subject, drawn, ours[0].grid)] : ours;

  let figures: Result["figures"][] = [];
  const passes = await timeQueries(entrants, drawn.trips, {
    isEnough: (trips) => study.routes === undefined && trips >= ENOUGH.trips && ours[0].grid.counters.expansions > ENOUGH.expansions,
    onProgress: between(DONE.settingUp, DONE.timing),
    afterFirstPass() {
      figures = entrants.map((entrant) => entrant.figures());
    },
  });
  const course = { ...drawn, trips: drawn.trips.slice(0, passes[0].found.length) };
  const [ran, all] = [course.trips.length, drawn.trips.length];
  if (ran < all) notes.push(`${ran} of the ${all} trips were run, since exact routes take so much work. Add --routes ${all} for them all.`);
  const afterEdits = await blaming(subject, () => timeAfterEdits(entrants, passes, course, study.seed, between(DONE.timing, 1)));

  const [exact] = passes;
  const failures: Failure[] = [];
  const results = entrants.map((entrant, i): Result => {
    const job = { ...study, scene: entrant.scene };
    const name = nameOf(job);
    const { problem, ...edited } = afterEdits.get(entrant) ?? {};
    const message = problemIn(passes[i], exact, course) ?? problem;
    if (message) failures.push({ name, message });
    const routes = passes[i].found.map(({ route }, trip) => route ?? exact.found[trip].route ?? null);
    return {
      name,
      job,
      item: "route",
      items: course.trips.length,
      nanoseconds: mean(passes[i].milliseconds) * 1e6,
      phases: entrant.phases,
      figures: figures[i],
      routes: { ...statisticsOf(entrant, passes[i], exact), ...edited },
      detail: routeDetail(course, routes, costsIn(passes[i]), passes[i].milliseconds),
    };
  });
  return { results, failures, notes };
}

export function studyApart(request: StudyRequest, listeners: Listeners): Promise<Study> {
  const { timeout = request.against ? DEFAULT_TIMEOUT : undefined } = request.study;
  return requestIsolated(request, { ...listeners, subject: subjectOf(request), timeout });
}
