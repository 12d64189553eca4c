// Each contest has a process of its own, which is the running script again.
import { requestIsolated, serveRequest } from "../src/bench/isolation.js";
import type { Job } from "../src/bench/scene.js";
import { type Outcome, type Pace, runContest } from "./contest.js";
import { RIVALS, type RivalName } from "./rivals.js";

interface Request {
  readonly job: Job;
  readonly rival: RivalName;
  readonly pace: Pace;
}

export function contest(job: Job, rival: RivalName, pace: Pace): Promise<Outcome> {
  return requestIsolated({ job, rival, pace } satisfies Request, { subject: `The scene ${job.scene}`, script: process.argv[1] });
}

export function serveContest(): void {
  serveRequest(({ job, rival, pace }: Request) => runContest(RIVALS[rival], job, pace));
}
