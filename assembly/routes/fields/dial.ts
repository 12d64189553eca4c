// A flow field by Dial's algorithm: Dijkstra's search backward from the goals, on the bucket queue.
// Until the end, the place of each tile's cost holds its node.
import { Direction, NO_SPOT, SIDES, Spot } from "../../geometry";
import { Field, NO_TILE } from "../field";
import { EXHAUSTED, OUT_OF_ROOM } from "../outcomes";
import { costOfPrice, DIAGONAL, STRAIGHT } from "../prices";
import { BLOCKED } from "../rules";
import { MARK_BLOCKED } from "../terrain";
import { Node, UNSEEN, WAITING, WIDE_BUCKETS, Workspace } from "../workspace";

/** No step can improve on this node, which keeps the search off blocked tiles without a test of its own. */
const WALL: u64 = 0;

function clearNodes(space: Workspace, field: Field): void {
  const terrain = space.terrain;
  const marks = space.has(BLOCKED) ? terrain.marks : 0;
  for (let tile = 0; tile < field.tiles; tile++) {
    const leavable = load<u8>(terrain.costs + tile) | (marks ? load<u8>(marks + tile) & MARK_BLOCKED : 0);
    store<u64>(field.costs + (tile << 3), select<u64>(UNSEEN, WALL, leavable));
  }
  memory.fill(field.nexts, <u8>NO_TILE, field.tiles << 2);
}

function offerSteps(space: Workspace, field: Field, x: i32, y: i32, price: i64): void {
  const terrain = space.terrain;
  const cost = <i64>terrain.costAt(x, y);
  const nodes = field.costs;
  for (let direction = cost ? terrain.moves - 1 : -1; direction >= 0; direction--) {
    const fromX = terrain.column(x + Direction.x(direction));
    const fromY = terrain.row(y + Direction.y(direction));
    if ((fromX | fromY) < 0) continue;
    const from = fromY * terrain.width + fromX;
    const fromPrice = price + cost * select<i64>(STRAIGHT, DIAGONAL, direction < SIDES);
    // The direction is part of the node, so at equal prices the earlier direction wins.
    const offer = Node.waiting(fromPrice, Direction.opposite(direction));
    const known = load<u64>(nodes + (from << 3));
    if (offer >= known || fromPrice > space.limit) continue;
    if (direction >= SIDES && terrain.costAt(fromX, y) * terrain.costAt(x, fromY) === 0) continue;
    store<u64>(nodes + (from << 3), offer);
    store<i32>(field.nexts + (from << 2), y * terrain.width + x);
    if (fromPrice < Node.price(known)) space.push(Spot.at(fromX, fromY), fromPrice);
  }
}

export function dialServes(space: Workspace): bool {
  return space.needsOnly(BLOCKED);
}

export function dialField(space: Workspace, field: Field): i32 {
  const terrain = space.terrain;
  space.reset(WIDE_BUCKETS);
  space.bucket = 0;
  if (!field.takeRoom(space)) return OUT_OF_ROOM;
  clearNodes(space, field);
  const nodes = field.costs;
  for (let i = 0; i < space.goalCount; i++) {
    if (space.cramped) return OUT_OF_ROOM;
    const goal = space.goals.get(i);
    store<u64>(nodes + (terrain.tile(goal) << 3), Node.waiting(0, 0));
    space.push(goal, 0);
  }
  while (true) {
    const spot = space.pop();
    if (spot === NO_SPOT) {
      if (space.advance()) continue;
      break;
    }
    const address = nodes + (terrain.tile(spot) << 3);
    const node = load<u64>(address);
    if (!(node & WAITING)) continue;
    if (space.cramped) return OUT_OF_ROOM;
    store<u64>(address, node ^ WAITING);
    space.expanded++;
    offerSteps(space, field, Spot.x(spot), Spot.y(spot), Node.price(node));
  }

  for (let at = nodes; at < field.nexts; at += sizeof<f64>()) {
    const node = load<u64>(at);
    store<f64>(at, node === WALL || node === UNSEEN ? Infinity : costOfPrice(Node.price(node), STRAIGHT));
  }
  // A goal's finished node looks like a wall's.
  for (let i = 0; i < space.goalCount; i++) store<f64>(nodes + (terrain.tile(space.goals.get(i)) << 3), 0);
  return EXHAUSTED;
}
