import type { Point, Random, WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import { forEachPaced } from "../map/bands.js";
import type { Ocean } from "../map/ocean.js";
import type { Relief } from "../map/terrain.js";
import { DEEP } from "../map/waters.js";
import { breedMonster } from "./monsters.js";
import { launchShip } from "./ships.js";
import { enter, type Sea } from "./state.js";
import { NONE, PLAYER } from "./units.js";

/** A breeding ground is the deepest of this many ocean tiles. */
const SOUNDINGS = 6;
/** Grounds are numbered strip by strip, so that monsters with close ids are close on the map and share its cache lines. */
const STRIP_ROWS = 64;
const BERTHS_COMPARED = 32;

function deepestOfSome({ heights, waters }: Relief, ocean: Ocean, random: Random): Point {
  const heightAt = ({ x, y }: Point): number => heights[y * waters.width + x];
  let deepest = ocean.draw(random);
  for (let draw = 1; draw < SOUNDINGS; draw++) {
    const point = ocean.draw(random);
    if (heightAt(point) < heightAt(deepest)) deepest = point;
  }
  return deepest;
}

export async function chooseGrounds(relief: Relief, ocean: Ocean, count: number, random: Random, work: WorkOptions): Promise<Point[]> {
  const grounds: Point[] = [];
  await forEachPaced(count, work, () => grounds.push(deepestOfSome(relief, ocean, random)));
  return grounds.sort((a, b) => Math.floor(a.y / STRIP_ROWS) - Math.floor(b.y / STRIP_ROWS) || a.x - b.x || a.y - b.y);
}

/** Room from the other players counts up to the wanted spacing. Shallows halve it, and monsters in sight break ties. */
function appealOf(sea: Sea, { x, y }: Point): number {
  const { index, units, waters, settings } = sea;
  const { spacing } = settings.playerShips;
  const rival = index.nearest(x, y, { kinds: 1 << PLAYER, radius: spacing });
  const room = rival === NONE ? spacing : Math.sqrt(waters.distanceSquared(x, y, units.x[rival], units.y[rival]));
  const company = index.withinInto(x, y, settings.monsters.sight.max, sea.found);
  return (waters.at(x, y) === DEEP ? room : room / 2) + 1 / (2 + company);
}

/** Players start apart but in one part of the ocean, so that on a large map too they meet. */
function launchPlayers(sea: Sea, ocean: Ocean, work: WorkOptions): Promise<void> {
  const { players, random, units } = sea;
  const { spacing, speed, sight } = sea.settings.playerShips;
  const centre = deepestOfSome(sea, ocean, random);
  const range = Math.ceil(spacing * Math.sqrt(players.length));
  return forEachPaced(players.length, work, (seat) => {
    const berths = Array.from({ length: BERTHS_COMPARED }, () => ocean.drawNear(random, centre, range));
    const appeals = berths.map((berth) => appealOf(sea, berth));
    const { unit } = players[seat];
    units.speed[unit] = speed;
    units.sight[unit] = sight;
    enter(sea, unit, berths[appeals.indexOf(Math.max(...appeals))]);
  });
}

export async function populate(sea: Sea, ocean: Ocean, work: WorkOptions): Promise<void> {
  const { grounds, random, settings } = sea;
  const { firstMonster, firstPlayer } = sea.units;
  const monsters = firstPlayer - firstMonster;
  const pacer = new Pacer(work);
  await forEachPaced(firstMonster, pacer.part(0, 0.1), (id) => launchShip(sea, id));
  await forEachPaced(monsters, pacer.part(0.1, 0.9), (monster) => {
    const ground = Math.floor((monster * grounds.length) / monsters);
    breedMonster(sea, firstMonster + monster, ground, ocean.drawNear(random, grounds[ground], settings.monsters.groundRange));
  });
  if (settings.players > 0) await launchPlayers(sea, ocean, pacer.part(0.9, 1));
}
