// The two things that the benchmark asks of a process of its own.
import { requestIsolated, serveRequest } from "../src/bench/isolation.js";
import { type Measurement, measureScene } from "../src/bench/measure.js";
import type { Job } from "../src/bench/scene.js";
import { sceneOf } from "../src/bench/scenes/index.js";
import { type Outcome, type Pace, runContest } from "./contest.js";
import { RIVALS, type RivalName } from "./rivals.js";

type Request = { job: Job; timed: boolean } | { job: Job; rival: RivalName; pace: Pace };

export function measure(job: Job, timed = false): Promise<Measurement> {
  return requestIsolated([], { job, timed } satisfies Request);
}

export function contest(job: Job, rival: RivalName, pace: Pace): Promise<Outcome> {
  return requestIsolated([], { job, rival, pace } satisfies Request);
}

export function serve(): void {
  serveRequest((request: Request) => {
    const { job } = request;
    return "rival" in request ? runContest(RIVALS[request.rival], job, request.pace) : measureScene(sceneOf(job), job, request.timed);
  });
}
