import { basename } from "node:path";
import { InvalidArgumentError } from "commander";
import { describe } from "../../support/checks.js";
import { didYouMean } from "../../support/spelling.js";
import type { Job, Scene } from "../scene.js";
import { neighbours, neighboursBatch, neighboursSingly, scheduler } from "./crowds.js";
import { fileSize } from "./file-size.js";
import { flock } from "./flock.js";
import { noise, noiseOctaves } from "./noise.js";
import { ROUTE_SCENES } from "./routes.js";
import { worldBuild, worldEndurance, worldFights, worldTurn } from "./sea.js";
import { towers } from "./towers.js";

export const SCENES: readonly Scene[] = [
  noise,
  noiseOctaves,
  ...Object.values(ROUTE_SCENES),
  scheduler,
  neighbours,
  neighboursBatch,
  neighboursSingly,
  flock,
  worldBuild,
  worldTurn,
  worldFights,
  worldEndurance,
  towers,
  fileSize,
];

export function findScene(name: string): Scene | undefined {
  return SCENES.find((scene) => scene.name === name);
}

export function sceneOf(job: Job): Scene {
  const scene = findScene(job.scene);
  if (!scene) throw new Error(noSuchScene(job.scene));
  return scene;
}

/** Reads a flag's value. */
export function sceneName(text: string): string {
  if (!findScene(text)) throw new InvalidArgumentError(noSuchScene(text));
  return text;
}

export function noSuchScene(name: string): string {
  const names = SCENES.map((scene) => scene.name);
  return `There is no scene ${describe(name)}.${didYouMean(name, names)} The scenes are ${names.join(", ")}.`;
}

/** The name that a job has in reports unless its budget gives another: "routes/512". */
export function nameOf(job: Job): string {
  if (job.file !== undefined) return `${job.scene}/${basename(job.file)}`;
  if (job.world !== undefined) return `${job.scene}/custom`;
  return sceneOf(job).options.includes("size") ? `${job.scene}/${job.size}` : job.scene;
}
