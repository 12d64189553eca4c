// From a search's nodes to a route, which is left at the very end of the workspace: first as spots, and then as tile numbers.
import { DIRECTIONS, NO_SPOT, Spot } from "../geometry";
import { REMOVED } from "./links";
import { NO_ROUTE, OUT_OF_ROOM } from "./outcomes";
import { LINKS, PORTALS } from "./rules";
import { MARK_STOP } from "./terrain";
import { Node, Workspace } from "./workspace";

/** Whether the current step of `space.steps` lies on a cheapest way from a source of the search to a tile of this price. */
export function isTight(space: Workspace, price: i64): bool {
  const steps = space.steps;
  const before = Node.price(space.peek(steps.other));
  return before + steps.price === price && (before === 0 || !(space.terrain.mark(steps.other) & MARK_STOP));
}

/** The tile from which the search reached this one. A node cannot name a portal, so those are told by their prices. */
export function parentOf(space: Workspace, spot: i32, node: u64): i32 {
  const terrain = space.terrain;
  if (terrain.rules & PORTALS) {
    const steps = space.steps.begin(terrain, spot, !space.backward);
    let parent = NO_SPOT;
    steps.directionsLeft = 0;
    while (steps.next()) if (isTight(space, Node.price(node))) parent = max(parent, steps.other);
    if (parent !== NO_SPOT) return parent;
  }
  return terrain.beside(spot, Node.direction(node));
}

export function reverseSpots(first: usize, last: usize): void {
  for (; first < last; first += sizeof<i32>(), last -= sizeof<i32>()) {
    const spot = load<i32>(first);
    store<i32>(first, load<i32>(last));
    store<i32>(last, spot);
  }
}

/** Follows the search's steps back from where it ended. */
export function traceBack(space: Workspace): i32 {
  let at = space.end;
  let spot = space.reached;
  let node = space.peek(spot);
  while (true) {
    at -= sizeof<i32>();
    if (at < space.top) return OUT_OF_ROOM;
    store<i32>(at, spot);
    const price = Node.price(node);
    if (price === 0) break;
    spot = parentOf(space, spot, node);
    // A link that was edited between slices can leave a tile without its parent.
    if (spot === NO_SPOT) return NO_ROUTE;
    node = space.peek(spot);
    if (Node.price(node) >= price) return NO_ROUTE;
  }
  if (space.backward) reverseSpots(at, space.end - sizeof<i32>());
  return <i32>((space.end - at) >> 2);
}

/** Turns the route's spots into tile numbers, and adds up its cost from two whole sums. */
export function finishRoute(space: Workspace, count: i32): void {
  const terrain = space.terrain;
  const end = space.end;
  const width = terrain.width;
  const costs = terrain.costs;
  const hasLinks = terrain.rules & LINKS;
  let at = end - (count << 2);
  let previous = load<i32>(at);
  let all: i64 = 0;
  let diagonal: i64 = 0;
  store<i32>(at, terrain.tile(previous));
  for (at += sizeof<i32>(); at < end; at += sizeof<i32>()) {
    const spot = load<i32>(at);
    const tile = Spot.y(spot) * width + Spot.x(spot);
    const linked = hasLinks ? terrain.linkCost(previous, spot) : REMOVED;
    if (linked === REMOVED) {
      const cost = load<u8>(costs + tile);
      all += cost;
      diagonal += select<i64>(cost, 0, min(Spot.x(spot ^ previous), Spot.y(spot ^ previous)));
    } else all += linked;
    store<i32>(at, tile);
    previous = spot;
  }
  if (terrain.moves !== DIRECTIONS) diagonal = 0;
  space.cost = <f64>(all - diagonal) + <f64>diagonal * terrain.diagonalCost;
}

/** Gives the tiles of a finished route pages, so that an edit on it counts as seen. Returns `count`, or OUT_OF_ROOM. */
export function seeRoute(space: Workspace, count: i32): i32 {
  space.ceiling = space.end - (count << 2);
  for (let at = space.ceiling; at < space.end; at += sizeof<i32>()) {
    if (space.ceiling < space.top || space.cramped) return OUT_OF_ROOM;
    const spot = space.terrain.spot(load<i32>(at));
    space.node(Spot.x(spot), Spot.y(spot));
  }
  return count;
}
