// The program that each scene's own process runs.
import { serveRequest } from "./isolation.js";
import { measureScene } from "./measure.js";
import type { Job } from "./scene.js";
import { sceneOf } from "./scenes/index.js";

serveRequest(({ job, timed }: { job: Job; timed: boolean }) => measureScene(sceneOf(job), job, timed));
