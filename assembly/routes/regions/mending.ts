// Keeps a grid's region labels right as tiles open and close, with work that does not grow with the map.
//
// When a tile closes, floods set out from the tiles beside it in turn, on growing budgets. Either one meets all the others, or it
// runs out of tiles: then its whole region has just taken a new label. If both sides are large, or mending has cost as much as
// labelling the map afresh, the labels are given up until a query needs them.
import { ALL_DIAGONALS, ALL_SIDES, NO_SPOT, SIDES } from "../../geometry";
import { Words } from "../../support/words";
import { Link } from "../links";
import { LINKS } from "../rules";
import { MARK_LINK_IN, MARK_LINK_OUT } from "../terrain";
import { Workspace } from "../workspace";
import { DOOR, Regions } from "./regions";
import { joinRuns, numberRuns } from "./runs";

const FIRST_BUDGET: i32 = 16;
/** The smallest arena has room for a queue this long. */
const LAST_BUDGET: i32 = 4096;
const BUDGET_GROWTH: i32 = 4;
/** Visiting this many tiles takes about as long as one expansion. */
const VISITS_PER_EXPANSION: i32 = 2;

function isDoor(regions: Regions, spot: i32): bool {
  for (let index = 0; index < regions.doorCount; index++) if (regions.doors.get(index) === spot) return true;
  return false;
}

/** A full list is emptied, which gives up the labels. Doors that are still in use are soon found again. */
function addDoor(regions: Regions, spot: i32): void {
  if (regions.doorCount === regions.doorCapacity) {
    regions.doorCount = 0;
    regions.current = false;
  }
  if (regions.doorCapacity > 0) regions.doors.set(regions.doorCount++, spot);
}

/** Those of these directions in which a tile's neighbour has this label. */
function labelledAround(regions: Regions, spot: i32, label: u32, directions: i32): i32 {
  for (let left = directions; left; left &= left - 1) {
    const next = regions.terrain.beside(spot, ctz(left));
    if (next === NO_SPOT || regions.label(next) !== label) directions ^= 1 << ctz(left);
  }
  return directions;
}

/**
 * Spreads a new label from one neighbour of a closed tile over its old one, and keeps it only if the flood runs out of tiles.
 * Returns whether it met all the other neighbours.
 */
function flood(regions: Regions, closed: i32, from: i32, queue: Words, budget: i32): bool {
  const terrain = regions.terrain;
  const label = regions.label(from);
  const fresh = regions.lastLabel + 1;
  regions.setLabel(from, fresh);
  queue.set(0, from);
  let unmet = labelledAround(regions, closed, label, terrain.joiningDirections);
  let count = 1;
  let next = 0;
  for (; unmet && next < count && count < budget; next++) {
    for (let left = terrain.joiningDirections; left; left &= left - 1) {
      const other = terrain.beside(queue.get(next), ctz(left));
      if (other === NO_SPOT || regions.label(other) !== label) continue;
      regions.setLabel(other, fresh);
      queue.set(count++, other);
    }
    unmet = labelledAround(regions, closed, label, unmet);
  }
  regions.mendingWork += next;
  regions.totalWork += next;
  if (unmet && next === count) regions.lastLabel = fresh;
  else for (let index = 0; index < count; index++) regions.setLabel(queue.get(index), label);
  return !unmet;
}

/** Whether the sides of a closed square still join by way of its corners. Each corner between two sides makes one group of them. */
function joinsAround(regions: Regions, spot: i32, label: u32): bool {
  const around = labelledAround(regions, spot, label, ALL_SIDES | ALL_DIAGONALS);
  const sides = around & ALL_SIDES;
  const nextSides = (sides | (sides << SIDES)) >> 1;
  return popcnt(sides) - popcnt(sides & nextSides & (around >> SIDES)) <= 1;
}

function close(regions: Regions, spot: i32, queue: Words): void {
  const terrain = regions.terrain;
  const label = regions.label(spot);
  regions.setLabel(spot, 0);
  if (label & DOOR || (terrain.joiningDirections === ALL_SIDES && joinsAround(regions, spot, label))) return;
  for (let budget = FIRST_BUDGET; budget <= LAST_BUDGET; budget *= BUDGET_GROWTH) {
    for (let left = terrain.joiningDirections; left; left &= left - 1) {
      const next = terrain.beside(spot, ctz(left));
      if (next !== NO_SPOT && regions.label(next) === label && flood(regions, spot, next, queue, budget)) return;
    }
    if (!labelledAround(regions, spot, label, terrain.joiningDirections)) return;
  }
  addDoor(regions, spot);
  regions.current = false;
}

/** The tile takes the label of its neighbours, or becomes a door if they have more than one. */
function open(regions: Regions, spot: i32): void {
  const terrain = regions.terrain;
  let label: u32 = 0;
  let joins = false;
  for (let left = terrain.joiningDirections; left; left &= left - 1) {
    const next = terrain.beside(spot, ctz(left));
    const other: u32 = next === NO_SPOT ? 0 : regions.label(next);
    if (other === 0 || other & DOOR) continue;
    joins = joins || (label !== 0 && label !== other);
    label = other;
  }
  const known = isDoor(regions, spot);
  if (joins && !known) addDoor(regions, spot);
  if (joins || known) label = DOOR | spot;
  regions.setLabel(spot, label ? label : ++regions.lastLabel);
}

/** Whether a tile's label can be in the union-find on its own account: at the end of a link, or at or beside a door. */
function mayJoin(regions: Regions, spot: i32): bool {
  const terrain = regions.terrain;
  for (let left = regions.doorCount ? terrain.joiningDirections : 0; left; left &= left - 1) {
    const next = terrain.beside(spot, ctz(left));
    if (next !== NO_SPOT && regions.label(next) & DOOR) return true;
  }
  return isDoor(regions, spot) || (terrain.mark(spot) & (MARK_LINK_IN | MARK_LINK_OUT)) !== 0;
}

export function setTileCost(space: Workspace, spot: i32, cost: i32): void {
  const terrain = space.terrain;
  const regions = Regions.of(terrain);
  const wasOpen = regions.label(spot) !== 0;
  terrain.setCost(spot, cost);
  if (!regions.current || wasOpen === (cost !== 0)) return;
  const lastLabel = regions.lastLabel;
  space.reset(0);
  if (wasOpen) close(regions, spot, changetype<Words>(space.arena));
  else open(regions, spot);
  if (regions.lastLabel !== lastLabel || mayJoin(regions, spot)) regions.joinsCurrent = false;
  const worn = regions.mendingWork > VISITS_PER_EXPANSION * regions.labellingWork || regions.lastLabel >= DOOR >> 1;
  if (worn) regions.current = false;
}

export function forgetLabels(regions: Regions): void {
  regions.current = false;
}

/** Labels the map as if its doors were closed. */
function labelAfresh(regions: Regions, spare: Words): void {
  const terrain = regions.terrain;
  for (let index = 0; index < regions.doorCount; index++) {
    const door = regions.doors.get(index);
    spare.set(index, terrain.cost(door));
    store<u8>(terrain.costs + terrain.tile(door), 0);
  }
  joinRuns(regions, 0, terrain.height);
  numberRuns(regions, 0, terrain.height, 0);
  for (let index = 0; index < regions.doorCount; index++) {
    const door = regions.doors.get(index);
    store<u8>(terrain.costs + terrain.tile(door), spare.get(index));
    if (spare.get(index)) regions.setLabel(door, DOOR | door);
  }
  regions.totalWork += terrain.width * terrain.height;
  regions.mendingWork = 0;
  regions.wastedWork = 0;
  regions.current = true;
  regions.joinsCurrent = false;
}

function joinTiles(regions: Regions, a: i32, b: i32): void {
  if (b === NO_SPOT || !regions.label(a) || !regions.label(b) || regions.label(a) === regions.label(b)) return;
  const first = regions.group(regions.label(a));
  const second = regions.group(regions.label(b));
  if (first === second) return;
  const pair = regions.pairOf(max(first, second));
  store<u32>(pair, max(first, second));
  store<u32>(pair, min(first, second), 4);
}

function joinLinks(regions: Regions, link: Link | null): void {
  while (link) {
    joinTiles(regions, link.from, link.to);
    link = link.nextOfKind;
  }
}

/** The most labels that doors and links can join to others. */
function mostJoins(regions: Regions): i32 {
  const terrain = regions.terrain;
  return regions.doorCount * terrain.moves + (terrain.rules & LINKS ? terrain.links.joining : 0);
}

function joinAfresh(regions: Regions): void {
  const terrain = regions.terrain;
  const most = mostJoins(regions);
  regions.joinMask = most ? u32.MAX_VALUE >> (clz(most) - 1) : 0;
  regions.joinsCurrent = true;
  if (!most) return;
  memory.fill(regions.joins, 0, (regions.joinMask + 1) << 3);
  for (let index = 0; index < regions.doorCount; index++) {
    const door = regions.doors.get(index);
    for (let left = terrain.joiningDirections; left; left &= left - 1) joinTiles(regions, door, terrain.beside(door, ctz(left)));
  }
  if (terrain.rules & LINKS) {
    joinLinks(regions, terrain.links.firstPortal);
    joinLinks(regions, terrain.links.firstDiagonal);
  }
  // Flat paths, so that threads only read.
  for (let pair = regions.joins; pair <= regions.joins + (regions.joinMask << 3); pair += 8) {
    if (load<u32>(pair)) store<u32>(pair, regions.group(load<u32>(pair)), 4);
  }
  regions.totalWork += most;
}

/** The room that `refreshRegions` needs for its union-find. */
export function joinBytes(regions: Regions): i32 {
  return 32 * mostJoins(regions);
}

/** Call it between an edit and a query. Labels that were given up are made again only if they are `needed`. */
export function refreshRegions(space: Workspace, joins: usize, needed: bool, linksChanged: bool): void {
  const regions = Regions.of(space.terrain);
  if (joins !== regions.joins || linksChanged) regions.joinsCurrent = false;
  regions.joins = joins;
  if (needed && !regions.current) {
    space.reset(0);
    labelAfresh(regions, changetype<Words>(space.arena));
  }
  if (regions.current && !regions.joinsCurrent) joinAfresh(regions);
}
