import { basename, normalize, resolve } from "node:path";
import { TilesimError } from "../../index.js";
import { describe } from "../../support/checks.js";
import { didYouMean } from "../../support/spelling.js";
import type { Job, Scene } from "../scene.js";
import { cavesChanging } from "./changing-caves.js";
import { neighbours, neighboursBatch, neighboursSingly, scheduler, schedulerBatch } from "./crowds.js";
import { fileSize } from "./file-size.js";
import { flock } from "./flock.js";
import { isModulePath, userScene } from "./module.js";
import { endlessNoise, endlessOctaves, noise, noiseOctaves } from "./noise.js";
import { ROUTE_SCENES } from "./routes.js";
import { worldBuild, worldEndurance, worldFights, worldTurn } from "./sea.js";
import { SIGHT_SCENES } from "./sight.js";
import { towers } from "./towers.js";

export const SCENES: readonly Scene[] = [
  noise,
  noiseOctaves,
  endlessNoise,
  endlessOctaves,
  ...Object.values(ROUTE_SCENES),
  cavesChanging,
  ...SIGHT_SCENES,
  scheduler,
  schedulerBatch,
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

/** A built-in scene by its name, or a user's by the path of its module. */
export function findScene(name: string): Scene | undefined {
  return isModulePath(name) ? userScene(name) : SCENES.find((scene) => scene.name === name);
}

export function sceneOf({ scene: name }: Pick<Job, "scene">): Scene {
  const scene = findScene(name);
  if (!scene) throw new TilesimError("INVALID_ARGUMENT", noSuchScene(name));
  return scene;
}

export function isSameScene(one: string, other: string): boolean {
  return one === other || (isModulePath(one) && isModulePath(other) && resolve(one) === resolve(other));
}

export function noSuchScene(name: string): string {
  const names = SCENES.map((scene) => scene.name);
  const advice = `"tilesim bench --help" lists the scenes, and one of your own is a path, such as ./game.mjs.`;
  return `There is no scene ${describe(name)}.${didYouMean(name, names)} ${advice}`;
}

/** A job's size, unless its scene ignores that. */
export function sideOf(job: Job): number | undefined {
  return job.cropped || (findScene(job.scene)?.options.includes("size") && !job.world) ? job.size : undefined;
}

/** The name that a job has in reports unless its budget gives another: "routes/512". */
export function nameOf(job: Job): string {
  if (isModulePath(job.scene)) return `${normalize(job.scene).replaceAll("\\", "/")}/${job.size}`;
  if (job.file !== undefined) return `${job.scene}/${basename(job.file)}${job.cropped ? `/${job.size}` : ""}`;
  if (job.world !== undefined) return `${job.scene}/custom`;
  return sceneOf(job).options.includes("size") ? `${job.scene}/${job.size}` : job.scene;
}
