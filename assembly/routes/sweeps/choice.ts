// Where the sweeps serve. A visit costs the same however few of its tiles matter, so they lose on short trips, and where the
// heuristic leads A* straight to the goal. The distances here are where they draw level, on seeded maps of each kind.
import { Spot } from "../../geometry";
import { aStarServes } from "../astar/search";
import { bidirectionalServes } from "../bidirectional/search";
import { Field } from "../field";
import { LINKS, MANY_GOALS, PORTALS, STOPS } from "../rules";
import { Terrain } from "../terrain";
import { Workspace } from "../workspace";
import { EXACT_LIMIT, sidePriceOf } from "./ground";
import { LINES } from "./plane";

const SHORTEST_TRIP: i32 = 8;
const NEVER: i32 = 1 << 14;
/** Speckle is judged by so many runs of 16 tiles. */
const SAMPLES: i32 = 16;
/** Each link is followed one step at a time, so beyond one in so many tiles there is little left to sweep. */
const TILES_PER_LINK: i32 = 8;
/** At that density, a trip must be so much longer to pay. */
const CROWDED_TRIP: i32 = 96;

/** On a narrower map that wraps, one tile lies in two directions from another. */
function isWideEnough(terrain: Terrain): bool {
  return min(terrain.width, terrain.height) >= 3;
}

/** In tiles, as the crow flies, to the closest end. */
function tripLength(space: Workspace): i32 {
  const many = space.has(MANY_GOALS);
  let least = i32.MAX_VALUE;
  for (let index = 0, count = many ? space.goalCount : 1; index < count; index++) {
    least = min(least, space.terrain.distanceSquared(space.start, many ? space.goals.get(index) : space.goal));
  }
  return <i32>(sqrt(<f64>least) - sqrt(<f64>space.goalRangeSquared));
}

/** Whether, on the way to the goal, more than one tile in three differs from the next. Routes then wind, and take many passes. */
export function isSpeckled(space: Workspace): bool {
  const terrain = space.terrain;
  const steps = terrain.steps(space.start, space.goal);
  let changes = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const spot = terrain.alongLine(space.start, space.goal, (steps * sample) / SAMPLES);
    const at = terrain.costs + Spot.y(spot) * terrain.width + min(Spot.x(spot), terrain.width - LINES - 1);
    changes += popcnt(i8x16.bitmask(i8x16.ne(v128.load(at), v128.load(at, 1))));
  }
  return 3 * changes > SAMPLES * LINES;
}

/** From 0 without links to 1 where they are too many. */
function crowding(terrain: Terrain): f64 {
  return terrain.rules & LINKS ? <f64>(terrain.links.count * TILES_PER_LINK) / (terrain.width * terrain.height) : 0;
}

/** The length of trip from which the sweeps beat the method that would serve instead. */
function breakEven(space: Workspace, length: i32): i32 {
  const terrain = space.terrain;
  const tiles = terrain.width * terrain.height;
  const open = tiles - terrain.tilesCosting(0);
  // The heuristic counts on the cheapest tiles.
  const cheap = terrain.tilesCosting(terrain.cheapest);
  const gentle = terrain.dearest < 2 * terrain.cheapest;
  if (terrain.width <= LINES || crowding(terrain) > 1 || length < CROWDED_TRIP * crowding(terrain)) return NEVER;
  if (bidirectionalServes(space)) return length >= 32 && isSpeckled(space) ? NEVER : 32;
  if (aStarServes(space)) return 3 * cheap > 2 * open ? NEVER : gentle ? 56 : 4 * cheap > open ? 40 : 20;
  if (space.has(PORTALS) || 3 * cheap <= 2 * open) return gentle ? 20 : SHORTEST_TRIP;
  return 16 * cheap > 15 * tiles ? NEVER : isSpeckled(space) ? 96 : 12;
}

/** Whether the sweeps can give the route, however slowly. The two floods must be able to meet on a tile between its ends. */
export function sweepsCanServe(space: Workspace): bool {
  return isWideEnough(space.terrain) && !(space.has(STOPS) && space.has(PORTALS)) && tripLength(space) >= 2;
}

export function sweepsServes(space: Workspace): bool {
  // A test that rules out the methods after this one wants to see it wherever it can serve.
  if (space.terrain.barredMethods >> (space.method + 1)) return sweepsCanServe(space);
  const length = tripLength(space);
  return length >= SHORTEST_TRIP && length >= breakEven(space, length) && sweepsCanServe(space);
}

/** Start costs must be whole numbers, which 32-bit prices hold exactly. */
export function sweepsServeField(space: Workspace, field: Field): bool {
  const terrain = space.terrain;
  if (!isWideEnough(terrain) || terrain.width < LINES || (crowding(terrain) > 1 && !terrain.barredMethods)) return false;
  for (let goal = 0; field.startCosts && goal < space.goalCount; goal++) {
    const cost = field.startCost(goal);
    if (cost !== floor(cost) || (cost - field.lowestStart) * sidePriceOf(terrain) > EXACT_LIMIT) return false;
  }
  return true;
}
