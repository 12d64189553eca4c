// Who each scene is set against, and how their answers are compared.
import { type Actors, Crowd, countFor, Stage } from "../src/bench/inputs/crowds.js";
import type { CostMap } from "../src/bench/inputs/maps.js";
import type { Job, Scene, Workload } from "../src/bench/scene.js";
import { type NeighboursWorkload, neighbours, neighboursBatch, neighboursSingly, scheduler } from "../src/bench/scenes/crowds.js";
import { type FlockWorkload, flock, MEMBER_FIELDS } from "../src/bench/scenes/flock.js";
import { sceneOf } from "../src/bench/scenes/index.js";
import { FEATURE_SIZE, noise, noiseOctaves } from "../src/bench/scenes/noise.js";
import { ROUTE_SCENES as ROUTES, type RouteWorkload } from "../src/bench/scenes/routes.js";
import { worldBuild, worldFights, worldTurn } from "../src/bench/scenes/sea.js";
import { towers } from "../src/bench/scenes/towers.js";
import { createEngine } from "../src/index.js";
import { demand, demandEqual, demandLikeNoise } from "./agreement.js";
import { type Opponent, type Rival, rival } from "./contest.js";
import { kdbushBatch, kdbushSingly, mapHash, type NeighbourPeer } from "./peers/neighbours.js";
import { simplexTorus } from "./peers/noise.js";
import { PlainFlock } from "./peers/plain-flock.js";
import { l1PathFinder, ngraphOnTorus, pathFindingJumpPoints, type RoutePeer, screepsAStar, timeTrips } from "./peers/routes.js";
import { flatQueueScheduler, literalScheduler, type RunTurn, rotScheduler } from "./peers/schedulers.js";

/** The size at which a map holds 100,000 units. */
export const CROWD_SIZE = 2000;
export const GROWTH_BASE_SIZE = 1024;
/** Sums of √2 in another order differ in their last bits. */
const COST_TOLERANCE = 1e-6;
const FLOCK_TOLERANCE = 1e-3;
/** Single and double precision may disagree on whether a neighbour at the very edge of sight counts. */
const FLOCK_STRAYS = 0.001;

function routeRival<Found>(name: string, scenes: Scene<RouteWorkload>[], create: (map: CostMap) => RoutePeer<Found>): Rival {
  return rival(name, scenes, (ours) => {
    const peer = create(ours.map);
    let costs: number[] = [];
    return {
      run() {
        const round = timeTrips(peer, ours.trips);
        costs = round.costs;
        return { items: costs.length, milliseconds: round.milliseconds };
      },
      verify: () => demandEqual("the routes' costs", ours.costs, costs, COST_TOLERANCE),
    };
  });
}

function schedulerRival(name: string, create: (actors: Actors) => RunTurn): Rival {
  return rival(name, [scheduler], (ours) => {
    const runTurn = create(ours.actors);
    const stage = new Stage(ours.actors);
    return {
      run() {
        runTurn(stage.act);
        return stage.endTurn();
      },
      verify: () => demand(stage.hash === ours.stage.hash, () => "the actions or their order differ."),
    };
  });
}

function wandering(crowd: Crowd, peer: NeighbourPeer): Omit<Opponent, "verify"> {
  const run = (): number => {
    peer.run();
    return crowd.x.length;
  };
  return { before: () => crowd.wander(), run };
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
    run() {
      peer.step({ threats });
      return ours.size;
    },
    verify() {
      const strays = [...ours.x.keys()].filter(differs).length;
      demand(strays <= ours.size * FLOCK_STRAYS, () => `${strays} of ${ours.size} members moved differently.`);
    },
  };
}

function filling(values: Float32Array, fill: () => unknown, verify: () => void): Opponent {
  const run = (): number => {
    fill();
    return values.length;
  };
  return { run, verify };
}

/** A yardstick does other work than the scene, so there is no answer to compare. */
const YARDSTICK = (): void => {};

/** The scene itself, asked for in another way, on an engine of its own. */
async function openAgain<Work extends Workload>(job: Job): Promise<Work> {
  return (await sceneOf(job).open(await createEngine({ threads: job.threads }), job)) as Work;
}

function oneThread<Work extends Workload>(scene: Scene<Work>, compare: (ours: Work, single: Work) => void): Rival {
  return rival("one thread", [scene], async (ours, job) => {
    const single = await openAgain<Work>({ ...job, threads: 1 });
    return { ...single, verify: () => compare(ours, single) };
  });
}

/** A scene's first rival here is the peer that `timeOverPeer` budgets use. */
export const RIVALS = {
  simplex: rival("simplex-noise", [noise, noiseOctaves], (ours, { size, seed }) => {
    const { values, fill } = simplexTorus(size, FEATURE_SIZE, ours.octaves, seed);
    return filling(values, fill, () => demandLikeNoise(ours.field.values, values));
  }),
  memoryFill: rival("a plain memory fill", [noise], (_ours, { size }) => {
    const values = new Float32Array(size * size);
    return filling(values, () => values.fill(0.5), YARDSTICK);
  }),
  screeps: routeRival("@screeps/pathfinding A*", [ROUTES.weighted, ROUTES.prepared], screepsAStar),
  jumpPoints: routeRival(
    "PathFinding.js jump points",
    [ROUTES.rooms8, ROUTES.caves8, ROUTES.scenario, ROUTES.scenario8],
    pathFindingJumpPoints,
  ),
  l1: routeRival("l1-path-finder", [ROUTES.rooms4, ROUTES.caves4, ROUTES.scenario4], l1PathFinder),
  ngraph: routeRival("ngraph.path", [ROUTES.torus], ngraphOnTorus),
  flatQueue: schedulerRival("a flatqueue heap", flatQueueScheduler),
  rot: schedulerRival("rot.js", rotScheduler),
  literalLoop: schedulerRival("a literal per-step loop", literalScheduler),
  kdbushBatch: neighbourRival("kdbush withinInto", [neighbours, neighboursBatch], kdbushBatch),
  kdbushSingly: neighbourRival("kdbush within", [neighboursSingly], kdbushSingly),
  mapHash: neighbourRival("a Map spatial hash", [neighbours], mapHash),
  plainFlock: rival("plain JavaScript", [flock], openPlainFlock),
  simplexAlone: rival("simplex-noise, 4 octaves alone", [worldBuild], (_ours, { size, seed }) => {
    const { values, fill } = simplexTorus(size, FEATURE_SIZE, 4, seed);
    return filling(values, fill, YARDSTICK);
  }),
  kdbushPerUnit: rival("kdbush within, per unit", [worldTurn, worldFights], (_ours, { seed }) => {
    const crowd = new Crowd(countFor(CROWD_SIZE), seed);
    return { ...wandering(crowd, kdbushSingly(crowd)), verify: YARDSTICK };
  }),
  realTime: rival("real time", [towers], (ours) => ({
    run: () => ({ items: 1, milliseconds: 1000 }),
    verify: () => demand(ours.endedAsPlanned(), () => "the timed game did not end as the bot's own did."),
  })),
  noiseOnOneThread: oneThread(noiseOctaves, (ours, single) => demandEqual("the field", ours.field.values, single.field.values)),
  routesOnOneThread: oneThread(ROUTES.batch, (ours, single) => {
    demandEqual("the routes' costs", ours.costs, single.costs);
    for (const [i, route] of ours.routes().entries()) demandEqual(`route ${i}`, route?.tiles ?? [], single.routes()[i]?.tiles ?? []);
  }),
  smallerMap: rival(`the same at ${GROWTH_BASE_SIZE}²`, [worldBuild, worldTurn, worldFights] as Scene[], async (_ours, job) => ({
    ...(await openAgain({ ...job, size: GROWTH_BASE_SIZE })),
    verify: YARDSTICK,
  })),
} satisfies Record<string, Rival>;

export type RivalName = keyof typeof RIVALS;

export function peerOf(job: Job): RivalName | undefined {
  return (Object.keys(RIVALS) as RivalName[]).find((name) => RIVALS[name].scenes.includes(job.scene));
}
