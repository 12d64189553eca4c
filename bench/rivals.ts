// Who each scene is set against, and how their answers are compared.
import { type Actors, Crowd, countFor, Stage } from "../src/bench/inputs/crowds.js";
import type { Job, Scene, Workload } from "../src/bench/scene.js";
import {
  type NeighboursWorkload,
  neighbours,
  neighboursBatch,
  neighboursSingly,
  scheduler,
  schedulerBatch,
} from "../src/bench/scenes/crowds.js";
import { type FlockWorkload, flock, MEMBER_FIELDS } from "../src/bench/scenes/flock.js";
import { sceneOf } from "../src/bench/scenes/index.js";
import { endlessNoise, endlessOctaves, FEATURE_SIZE, type NoiseWorkload, noise, noiseOctaves, ORIGIN } from "../src/bench/scenes/noise.js";
import { ROUTE_SCENES as ROUTES } from "../src/bench/scenes/routes.js";
import { worldBuild, worldFights, worldTurn } from "../src/bench/scenes/sea.js";
import { SIGHT_RADIUS, SIGHT_SCENES, type SightWorkload } from "../src/bench/scenes/sight.js";
import { towers } from "../src/bench/scenes/towers.js";
import { createEngine } from "../src/index.js";
import { demand, demandEqual, demandLikeNoise, demandLikeViews } from "./agreement.js";
import { type Opponent, type Rival, rival } from "./contest.js";
import { kdbushBatch, kdbushSingly, mapHash, type NeighbourPeer } from "./peers/neighbours.js";
import { simplexPlane, simplexTorus } from "./peers/noise.js";
import { PlainFlock } from "./peers/plain-flock.js";
import { flatQueueScheduler, literalScheduler, type RunTurn, rotScheduler } from "./peers/schedulers.js";
import { rotFieldOfView } from "./peers/sight.js";
import { ROUTE_RIVALS } from "./route-rivals.js";

/** The size at which a map holds 100,000 units. */
export const CROWD_SIZE = 2000;
export const GROWTH_BASE_SIZE = 1024;
const FLOCK_TOLERANCE = 1e-3;
/** Single and double precision may disagree on whether a neighbour at the very edge of sight counts. */
const FLOCK_STRAYS = 0.001;

function noiseRival(name: string, scenes: Scene<NoiseWorkload>[], create: typeof simplexPlane): Rival {
  return rival(name, scenes, ({ field, octaves, wraps }, { size, seed }) => {
    const { values, fill } = create(size, FEATURE_SIZE, octaves, seed, ORIGIN);
    return { round: fill, items: values.length, verify: () => demandLikeNoise(field.values, values, wraps) };
  });
}

function schedulerRival(name: string, create: (actors: Actors) => RunTurn): Rival {
  return rival(name, [scheduler, schedulerBatch], (ours) => {
    const runTurn = create(ours.actors);
    const stage = new Stage(ours.actors);
    const opponent = {
      items: 0,
      round() {
        runTurn(stage.act);
        opponent.items = stage.endTurn();
      },
      verify: () => demand(stage.hash === ours.stage.hash, () => "the actions or their order differ."),
    };
    return opponent;
  });
}

function wandering(crowd: Crowd, peer: NeighbourPeer): Omit<Opponent, "verify"> {
  return { before: () => crowd.wander(), round: peer.run, items: crowd.x.length };
}

function neighbourRival(name: string, scenes: Scene<NeighboursWorkload>[], create: (crowd: Crowd) => NeighbourPeer): Rival {
  const sorted = (ids: ArrayLike<number>): Uint32Array => Uint32Array.from(ids).sort();
  return rival(name, scenes, (ours, { size, seed }) => {
    const crowd = new Crowd(countFor(size), seed);
    const peer = create(crowd);
    const verify = (): void => {
      for (const [id, count] of peer.counts.entries()) {
        const found = sorted(ours.found(id));
        demand(found.length === count, () => `unit ${id} has ${found.length} neighbours against ${count}.`);
        demandEqual(`the neighbours of unit ${id}`, found, sorted(peer.within(crowd.x[id], crowd.y[id])));
      }
    };
    return { ...wandering(crowd, peer), verify };
  });
}

function openPlainFlock({ flock: ours, walls, threats, rewind }: FlockWorkload, { size }: Job): Opponent {
  const peer = new PlainFlock({ width: size, height: size, wrap: "both", walls, settings: ours.settings }, ours);
  const differs = (member: number): boolean =>
    MEMBER_FIELDS.some((field) => !(Math.abs(ours[field][member] - peer[field][member]) <= FLOCK_TOLERANCE));
  return {
    before: () => rewind(peer),
    round: () => peer.step({ threats }),
    items: ours.size,
    verify() {
      const strays = [...ours.x.keys()].filter(differs).length;
      demand(strays <= ours.size * FLOCK_STRAYS, () => `${strays} of ${ours.size} members moved differently.`);
    },
  };
}

function openRotSight({ map, viewers, sight }: SightWorkload): Opponent {
  const fieldOfView = rotFieldOfView(map, SIGHT_RADIUS);
  return {
    items: viewers.length,
    round() {
      for (const viewer of viewers) fieldOfView(viewer);
    },
    verify: () => demandLikeViews(viewers.map((viewer) => [sight.fieldOfView(viewer, SIGHT_RADIUS), new Set(fieldOfView(viewer))])),
  };
}

/** A yardstick does other work than the scene, so there is no answer to compare. */
const YARDSTICK = (): void => {};

/** The scene itself, asked for in another way, on an engine of its own. */
async function openAgain<Work extends Workload>(job: Job): Promise<Work> {
  return (await sceneOf(job).setUp({ ...job, engine: await createEngine({ threads: job.threads }) })) as Work;
}

function oneThread<Work extends Workload>(scene: Scene<Work>, compare: (ours: Work, single: Work) => void): Rival {
  return rival("one thread", [scene], async (ours, job) => {
    const single = await openAgain<Work>({ ...job, threads: 1 });
    return Object.assign(single, { verify: () => compare(ours, single) });
  });
}

/** A scene's first rival here is the peer that `timeOverPeer` budgets use. */
export const RIVALS = {
  simplex: noiseRival("simplex-noise in 4D", [noise, noiseOctaves, endlessNoise, endlessOctaves], simplexTorus),
  simplexPlane: noiseRival("simplex-noise in 2D", [endlessNoise, endlessOctaves], simplexPlane),
  memoryFill: rival("a plain memory fill", [noise], (_ours, { size }) => {
    const values = new Float32Array(size * size);
    return { round: () => values.fill(0.5), items: values.length, verify: YARDSTICK };
  }),
  ...ROUTE_RIVALS,
  rotSight: rival("rot.js recursive shadowcasting", SIGHT_SCENES, openRotSight),
  flatQueue: schedulerRival("a flatqueue heap", flatQueueScheduler),
  rot: schedulerRival("rot.js", rotScheduler),
  literalLoop: schedulerRival("a literal per-step loop", literalScheduler),
  kdbushBatch: neighbourRival("kdbush withinInto", [neighbours, neighboursBatch], kdbushBatch),
  kdbushSingly: neighbourRival("kdbush within", [neighboursSingly], kdbushSingly),
  mapHash: neighbourRival("a Map spatial hash", [neighbours], mapHash),
  plainFlock: rival("plain JavaScript", [flock], openPlainFlock),
  simplexAlone: rival("simplex-noise, 4 octaves alone", [worldBuild], (_ours, { size, seed }) => {
    const { values, fill } = simplexTorus(size, FEATURE_SIZE, 4, seed);
    return { round: fill, items: values.length, verify: YARDSTICK };
  }),
  kdbushPerUnit: rival("kdbush within, per unit", [worldTurn, worldFights], (_ours, { seed }) => {
    const crowd = new Crowd(countFor(CROWD_SIZE), seed);
    return { ...wandering(crowd, kdbushSingly(crowd)), verify: YARDSTICK };
  }),
  realTime: rival("real time", [towers], (ours) => ({
    round() {},
    milliseconds: 1000,
    verify: () => demand(ours.endedAsPlanned(), () => "the timed game did not end as the bot's own did."),
  })),
  noiseOnOneThread: oneThread(noiseOctaves, (ours, single) => demandEqual("the field", ours.field.values, single.field.values)),
  routesOnOneThread: oneThread(ROUTES.batch, (ours, single) => {
    demandEqual("the routes' costs", ours.costs, single.costs);
    for (const [i, route] of ours.routes().entries()) demandEqual(`route ${i}`, route?.tiles ?? [], single.routes()[i]?.tiles ?? []);
  }),
  smallerMap: rival(`the same at ${GROWTH_BASE_SIZE}²`, [worldBuild, worldTurn, worldFights] as Scene[], async (_ours, job) =>
    Object.assign(await openAgain({ ...job, size: GROWTH_BASE_SIZE }), { verify: YARDSTICK }),
  ),
} satisfies Record<string, Rival>;

export type RivalName = keyof typeof RIVALS;

export function peerOf(job: Job): RivalName | undefined {
  return (Object.keys(RIVALS) as RivalName[]).find((name) => RIVALS[name].scenes.includes(job.scene));
}
