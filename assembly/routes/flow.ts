// A flow field: Dijkstra's search outward from the goals, over the whole map.
// The arena starts with one node per tile, which ends up as that tile's cost (f64), and then each tile's next tile (i32).
import { WIDE_BUCKETS } from "./astar";
import { costOfPrice, Direction, NO_SPOT, OPPOSITE, priceLimit, SIDES, Spot } from "./terrain";
import { Node, OUT_OF_ROOM, UNSEEN, WAITING, Workspace } from "./workspace";

const NO_TILE: i32 = -1;
/** No step can improve on this node, which keeps the search off blocked tiles without a test of its own. */
const WALL: u64 = 0;
export const FIELD_BYTES_PER_TILE: i32 = sizeof<f64>() + sizeof<i32>();

/** Call before tiles are blocked for this search: those can be left, so they get a cost, while walls get none. */
export function clearField(space: Workspace): void {
  const terrain = space.terrain;
  const tiles = terrain.width * terrain.height;
  space.reset(WIDE_BUCKETS);
  space.bucket = 0;
  const nodes = space.take((tiles * FIELD_BYTES_PER_TILE + 7) & ~7);
  for (let tile = 0; tile < tiles; tile++) store<u64>(nodes + (tile << 3), select<u64>(UNSEEN, WALL, load<u8>(terrain.costs + tile)));
  memory.fill(nodes + (tiles << 3), <u8>NO_TILE, tiles << 2);
}

function offerSteps(space: Workspace, x: i32, y: i32, price: i64, limit: i64): void {
  const terrain = space.terrain;
  const cost = <i64>terrain.costAt(x, y);
  const nodes = space.arena;
  const nexts = nodes + ((terrain.width * terrain.height) << 3);
  for (let direction = cost ? terrain.moves - 1 : -1; direction >= 0; direction--) {
    const fromX = terrain.column(x + Direction.x(direction));
    const fromY = terrain.row(y + Direction.y(direction));
    if ((fromX | fromY) < 0) continue;
    const from = fromY * terrain.width + fromX;
    const fromPrice = price + cost * Direction.price(direction);
    // The direction is part of the node, so at equal prices the earlier direction wins.
    const offer = Node.waiting(fromPrice, direction ^ OPPOSITE);
    const known = load<u64>(nodes + (from << 3));
    if (offer >= known || fromPrice > limit) continue;
    if (direction >= SIDES && terrain.costAt(fromX, y) * terrain.costAt(x, fromY) === 0) continue;
    store<u64>(nodes + (from << 3), offer);
    store<i32>(nexts + (from << 2), y * terrain.width + x);
    if (fromPrice < Node.price(known)) space.push(Spot.at(fromX, fromY), fromPrice);
  }
}

/** Returns 0, or OUT_OF_ROOM. `goals` is a list of spots. */
export function spreadField(space: Workspace, goals: usize, goalCount: i32, maxCost: f64): i32 {
  const terrain = space.terrain;
  const nodes = space.arena;
  const limit = priceLimit(maxCost);
  for (let i = 0; i < goalCount; i++) {
    if (space.cramped) return OUT_OF_ROOM;
    const goal = load<i32>(goals + (i << 2));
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
    offerSteps(space, Spot.x(spot), Spot.y(spot), Node.price(node), limit);
  }
  space.totalExpanded += space.expanded;

  for (let at = nodes, end = nodes + ((terrain.width * terrain.height) << 3); at < end; at += sizeof<f64>()) {
    const node = load<u64>(at);
    store<f64>(at, node === WALL || node === UNSEEN ? Infinity : costOfPrice(Node.price(node)));
  }
  // A goal's finished node looks like a wall's.
  for (let i = 0; i < goalCount; i++) store<f64>(nodes + (terrain.tile(load<i32>(goals + (i << 2))) << 3), 0);
  return 0;
}
