// The sea's kernels against slow, obvious versions.
import fc from "fast-check";
import { expect, test } from "vitest";
import { leaseForSea } from "../../../src/engine/sea-lease.js";
import { createUnits } from "../../../src/games/sea/life/units.js";
import { Wanderers } from "../../../src/games/sea/life/wanderers.js";
import { EMPTY_PLAN, NO_PLAN } from "../../../src/games/sea/map/plan.js";
import { reliefOf } from "../../../src/games/sea/map/terrain.js";
import { resolveSeaSettings } from "../../../src/games/sea/settings/resolve.js";
import { Geometry, Random } from "../../../src/index.js";
import { DEEP, engine, LAND, range, SHALLOW } from "./worlds.js";

const PORT = 3;
const STEPS = ["0,-1", "1,-1", "1,0", "1,1", "0,1", "-1,1", "-1,0", "-1,-1"];
const side = fc.integer({ min: 3, max: 70 });

/** A speckled sea with one monster on it. */
async function withSea(width: number, height: number, seed: number, check) {
  const lease = await leaseForSea(engine);
  const random = new Random(seed);
  const settings = resolveSeaSettings({ width, height, monsters: { wanderRange: random.between(1, 10), maxReputation: 5 } });
  const clutter = random.pick([0.002, 0.05, 0.6]);
  const heights = new Uint8Array(width * height).map(() => random.int(random.chance(clutter) ? 256 : 128));
  const kinds = heights.map((level) => (level < 128 ? DEEP : level < 160 ? SHALLOW : LAND));
  const { terrain, waters } = await reliefOf(lease, heights, settings, {});
  expect(terrain).toEqual(kinds);
  const port = random.int(kinds.length);
  kinds[port] = PORT;
  waters.addPort(port % width, Math.floor(port / width));
  const units = createUnits(lease, 0, 1, 0);
  const geometry = new Geometry({ width, height, wrap: "both", moves: 8 });
  const kindAt = (x, y) => kinds[((y + 9 * height) % height) * width + ((x + 9 * width) % width)];

  function planStraight(from, to, steps) {
    const line = geometry.line(from, to).slice(0, steps + 1);
    const unwrapped = (way) => (Math.abs(way) > 1 ? -Math.sign(way) : way);
    return line.slice(1).reduceRight((plan, next, step) => {
      const { x, y } = line[step];
      const isOpen = [kindAt(next.x, next.y), kindAt(x, next.y), kindAt(next.x, y)].every((kind) => kind < LAND);
      return plan !== NO_PLAN && isOpen ? 8 * plan + STEPS.indexOf(`${unwrapped(next.x - x)},${unwrapped(next.y - y)}`) : NO_PLAN;
    }, EMPTY_PLAN);
  }

  const wanderers = new Wanderers(lease, waters, units, random, settings);
  for (const tile of range(30).map(() => random.int(kinds.length))) {
    const from = geometry.pointOf(tile);
    expect(waters.at(from.x, from.y)).toBe(kinds[tile]);
    [units.x[0], units.y[0]] = [from.x, from.y];
    if (kinds[tile] < LAND) check({ from, wanderers, units, random, settings, geometry, kindAt, planStraight });
  }
  lease.release();
}

const holds = (check) =>
  fc.assert(
    fc.asyncProperty(side, side, fc.nat(), (...sea) => withSea(...sea, check)),
    { numRuns: 40 },
  );

test("a straight plan follows the geometry's line, unless land or a port is in the way", () =>
  holds(({ from, wanderers, random, geometry, planStraight }) => {
    const [to, steps] = [geometry.pointOf(random.int(geometry.width * geometry.height)), random.between(1, 10)];
    expect(wanderers.planStraight(0, to.x, to.y, steps)).toBe(planStraight(from, to, steps));
  }));

test("a wanderer draws its course from the world's own generator", () =>
  holds(({ from, wanderers, units, random, settings, geometry, kindAt, planStraight }) => {
    const { wanderRange, shallowChance, maxReputation } = settings.monsters;
    const across = 2 * wanderRange + 1;
    const twin = Object.assign(new Random(0), { state: random.state });
    let [plan, reputation] = [EMPTY_PLAN, units.reputation[0]];
    for (let draw = 0; draw < 16 && plan <= EMPTY_PLAN; draw++) {
      const point = Math.floor(twin.next() * across * across);
      const to = geometry.fromPixel(
        { x: from.x - wanderRange + (point % across), y: from.y - wanderRange + Math.floor(point / across) },
        1,
      );
      const kind = kindAt(to.x, to.y);
      if (kind === LAND) reputation = Math.min(maxReputation, reputation + 1);
      if (kind === DEEP || (kind === SHALLOW && twin.next() < shallowChance)) plan = planStraight(from, to, 10);
    }
    const drawn = wanderers.drawCourse(0, from.x, from.y, () => NO_PLAN);
    expect([drawn, units.reputation[0], random.state]).toEqual([Math.max(plan, EMPTY_PLAN), reputation, twin.state]);
  }));
